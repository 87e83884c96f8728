// Deletes a chat's quotes and recognitions from a turn on, and the quotes of plan nodes that are gone.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
CALL (chat) {
  MATCH (chat)-[:HOLDS]->(q:Quote|Recognition)
  WHERE q.turnIndex >= $fromTurn OR (q.nodeId IS NOT NULL AND NOT q.nodeId IN $keptPlanIds)
  // Erasure must know that the words which a run read are no longer all there.
  FOREACH (found IN [(q)-[:BACKS]->()<-[found:FOUND]-(run) WHERE (chat)-[:HAS_RUN]->(run) | found] |
    SET found.withdrawn = true)
  DETACH DELETE q
}
CALL (chat) {
  MATCH (chat)-[planned:PLANNED]->() WHERE NOT planned.nodeId IN $keptPlanIds
  DELETE planned
}
