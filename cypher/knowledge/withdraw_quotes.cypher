// Deletes a chat's quotes and recognitions from a turn on, and the quotes of plan nodes that are gone.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
CALL (chat) {
  MATCH (chat)-[:HOLDS]->(q:Quote|Recognition)
  WHERE q.turnIndex >= $fromTurn OR (q.nodeId IS NOT NULL AND NOT q.nodeId IN $keptPlanIds)
  DETACH DELETE q
}
CALL (chat) {
  MATCH (chat)-[planned:PLANNED]->() WHERE NOT planned.nodeId IN $keptPlanIds
  DELETE planned
}
