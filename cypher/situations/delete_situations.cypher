// Locks situations, deletes them with their nodes and steps, and counts them.
UNWIND $ids AS id
MATCH (s:Situation {workspace: $workspace, id: id})
SET s.revision = s.revision + 0
WITH s
CALL (s) {
  MATCH (s)-[:HAS_NODE|HAS_STEP]->(part)
  DETACH DELETE part
}
DETACH DELETE s
RETURN count(*)
