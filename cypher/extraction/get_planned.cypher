// What a chat's plan already stands for. `shared` means that something else grounds it too.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
RETURN {
  nodes: [(chat)-[planned:PLANNED]->(p) | {
    nodeId: planned.nodeId, title: planned.title, proposition: p {.*},
    shared: p.curated OR EXISTS { (p)<-[:GAVE]-(other) WHERE other <> chat }
  }],
  linkIds: [(chat)-[:GAVE {planned: true}]->(link:Link) | link.id]
}
