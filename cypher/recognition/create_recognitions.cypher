// Stores recognitions with the versions that they tried.
UNWIND $recognitions AS row
CREATE (r:Recognition {workspace: $workspace})
SET r += row.node
WITH row, r
CALL (r) {
  UNWIND $versionIds AS id
  MATCH (v:RecognizerVersion {workspace: $workspace, id: id})
  CREATE (r)-[:TRIED]->(v)
}
CALL (row, r) {
  MATCH (p:Proposition {workspace: $workspace, id: row.propositionId}) CREATE (r)-[:GAVE]->(p)
}
CALL (r) { MATCH (l:Learner {workspace: $workspace, id: $learnerId}) CREATE (l)-[:HAD]->(r) }
CALL (r) { MATCH (c:Chat {workspace: $workspace, id: $chatId}) CREATE (c)-[:HOLDS]->(r) }
