// Locks a chat, and creates it for this learner if the id is free. Returns a row if it did.
MATCH (l:Learner {workspace: $workspace, id: $learnerId})
MERGE (c:Chat {workspace: $workspace, id: $chat.id})
ON CREATE SET c += $chat
ON MATCH SET c.revision = c.revision + 0
WITH l, c WHERE c.revision = 0
CREATE (l)-[:HAD]->(c)
RETURN true
