// Updates a chat, writes its changed turns, deletes those past its end, and marks its learner as changed.
MATCH (l:Learner)-[:HAD]->(c:Chat {workspace: $workspace, id: $id})
SET l.revision = l.revision + 1
WITH c, c.turnCount AS before
SET c += $chat
WITH c, before
CALL (c, before) {
  WITH c WHERE c.turnCount < before
  MATCH (c)-[:HAS_TURN]->(t:Turn) WHERE t.index >= c.turnCount
  DETACH DELETE t
}
UNWIND $turns AS row
MERGE (t:Turn {workspace: $workspace, id: row.id})
SET t += row
WITH c, t WHERE t.index >= before
CREATE (c)-[:HAS_TURN]->(t)
