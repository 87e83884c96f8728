// Ties plan nodes to their propositions, so that each stays one proposition across runs.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
CALL (chat) {
  MATCH (chat)-[outdated:PLANNED]->() WHERE outdated.nodeId IN [row IN $nodes | row.nodeId]
  DELETE outdated
}
UNWIND $nodes AS row
MATCH (p:Proposition {workspace: $workspace, id: row.propositionId})
CREATE (chat)-[:PLANNED {nodeId: row.nodeId, title: row.title}]->(p)
