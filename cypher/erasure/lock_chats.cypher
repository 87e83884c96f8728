// Waits for whatever is queueing a run on a learner's chats, and keeps out the next.
MATCH (:Learner {workspace: $workspace, id: $id})-[:HAD]->(chat:Chat)
WITH chat ORDER BY chat.id
SET chat.revision = chat.revision + 0
