// Deletes a chat's quotes from a turn on, and those of plan nodes that are gone.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
CALL (chat) {
  MATCH (chat)-[:HOLDS]->(q:Quote)
  WHERE q.turnIndex >= $fromTurn OR (q.nodeId IS NOT NULL AND NOT q.nodeId IN $keptPlanIds)
  DETACH DELETE q
}
CALL (chat) {
  MATCH (chat)-[planned:PLANNED]->() WHERE NOT planned.nodeId IN $keptPlanIds
  DELETE planned
}
