// Appends steps to each proposition's history, and sets its state to where they end.
UNWIND $propositions AS row
MATCH (p:Proposition {workspace: $workspace, id: row.id})
WITH p, row.steps AS steps, COUNT { (p)-[:MOVED]->() } AS earlier
SET p.state = steps[-1].to
WITH p, steps, earlier
UNWIND range(0, size(steps) - 1) AS n
CREATE (p)-[:MOVED]->(t:Transition {
  workspace: $workspace, id: p.id + '#' + (earlier + n), index: earlier + n, name: steps[n].to,
  at: datetime()
})
SET t += steps[n]
