// Puts propositions and topics under topics, each at its place in the file.
UNWIND $memberships AS row
MATCH (t:Topic {workspace: $workspace, id: row.topicId})
MATCH (member:Proposition|Absorbed|Topic {workspace: $workspace, id: row.memberId})
WHERE member:Topic = row.nested
MERGE (member)-[r:IN_TOPIC]->(t)
SET r.position = row.position
