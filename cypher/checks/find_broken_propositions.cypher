// Propositions whose state, label or wording differs from its source.
MATCH (p:Proposition {workspace: $workspace})
WITH p, COLLECT { MATCH (p)-[:MOVED]->(t) RETURN t.to ORDER BY t.index } AS states
UNWIND [
  [coalesce(states[-1] = p.state, false), 'a state that is not the end of its history'],
  [(p.kind = 'MISCONCEPTION') = p:Misconception, 'a label that differs from its kind'],
  [EXISTS { (p)<-[:NAMES]-() }, 'no wording to be found by']
] AS check
WITH p, check WHERE NOT check[0]
RETURN 'Proposition ' + p.id + ' has ' + check[1] + '.'
