// Propositions that require themselves.
MATCH (a:Proposition {workspace: $workspace})-[:REQUIRES]->(b)
MATCH back = ANY SHORTEST (b)-[:REQUIRES]->+(a)
WITH a, [p IN nodes(back) | p.id] AS ids WHERE all(id IN ids WHERE a.id <= id)
RETURN reduce(text = 'A cycle: ' + a.id, id IN ids | text + ' requires ' + id) + '.'
