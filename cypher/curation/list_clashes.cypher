// Every open clash.
MATCH (a:Proposition {workspace: $workspace})-[r:CLASHES]->(b:Proposition)
USING INDEX a:Proposition(workspace, id)
WHERE a.id IS NOT NULL
RETURN collect({
  propositionIds: [a.id, b.id], reason: r.reason,
  chatCount: COUNT { (a)<-[:GAVE]-(:Chat) } + COUNT { (b)<-[:GAVE]-(:Chat) }
})
