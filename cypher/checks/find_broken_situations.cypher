// Situations with a part that is lost, a history with a gap, a link that leaves them, or a cycle.
MATCH (n:SituationNode|SituationStep {workspace: $workspace})
WHERE n.id IS NOT NULL AND COUNT { (n)<-[:HAS_NODE|HAS_STEP]-(:Situation) } <> 1
RETURN labels(n)[0] + ' ' + n.id + ' has lost what it belongs to.' AS fault
UNION
MATCH (s:Situation {workspace: $workspace}) WHERE s.id IS NOT NULL
UNWIND [
  [s.mode <> 'PLACEMENT' OR EXISTS { (s)<-[:HAD]-(:Learner) }, 'lost its learner'],
  [COLLECT { MATCH (s)-[:HAS_STEP]->(t) RETURN t.revision ORDER BY t.revision } = range(0, s.revision),
    'a gap in its history'],
  [NOT EXISTS {
    MATCH (s)-[:HAS_NODE|HAS_STEP]->()-->(b:SituationNode) WHERE NOT EXISTS { (s)-[:HAS_NODE]->(b) }
  }, 'a link to a node outside it'],
  [NOT EXISTS {
    MATCH (s)-[:HAS_NODE]->(a)-[:REQUIRES]->(b)
    MATCH ANY SHORTEST (b)-[:REQUIRES]->*(a)
  }, 'a node that requires itself']
] AS check
WITH s, check WHERE NOT check[0]
RETURN 'Situation ' + s.id + ' has ' + check[1] + '.' AS fault
