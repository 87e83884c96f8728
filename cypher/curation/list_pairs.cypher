// Pairs of propositions that something has likened or told apart, as [id, id, how, reason].
MATCH (a:Proposition|Absorbed {workspace: $workspace}) WHERE a.id IS NOT NULL
CALL (a) {
  MATCH (a)-[r:RESEMBLES|DISTINCT_FROM]->(b)
  RETURN b, type(r) AS how, r.reason AS reason
  UNION
  MATCH (a)<-[:NAMES {alias: false}]-()-[:NAMES]->(b)
  RETURN b, 'WORDING' AS how, null AS reason
  UNION
  MATCH (a)-[:STATES]->()<-[:STATES]-(b)
  RETURN b, 'CLAIM' AS how, null AS reason
}
MATCH (a)-[:UNIFIED_INTO]->*(p:Proposition)
MATCH (b)-[:UNIFIED_INTO]->*(q:Proposition)
WHERE p <> q
WITH DISTINCT p, q, how, reason ORDER BY how, reason
RETURN collect([p.id, q.id, how, reason])
