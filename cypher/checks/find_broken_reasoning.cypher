// Reasoning graphs that have lost a part, parts that have lost their whole, and links that leave a graph.
MATCH (n:ReasoningGraph|ReasoningNode|PhaseNode|Merge|Resolution|Note|Viewpoint {workspace: $workspace})
WHERE n.id IS NOT NULL AND NOT CASE
  WHEN n:ReasoningGraph THEN COUNT { (n)-[:HAS_NODE]->() } = n.nodeCount
    AND (n.source = 'MERGE') = EXISTS { (n)-[:EXPLAINS]->(:Merge) }
  WHEN n:ReasoningNode OR n:PhaseNode THEN COUNT { (n)<-[:HAS_NODE]-() } = 1 AND NOT EXISTS {
    (g)-[:HAS_NODE]->(n)-[r:REQUIRES|SUPPORTS|OPENS|BREAKS]->(other)
    WHERE NOT EXISTS { (g)-[:HAS_NODE]->(other) } OR (n:ReasoningNode AND r:REQUIRES AND other.index >= n.index)
  }
  WHEN n:Merge THEN COUNT { (n)<-[:EXPLAINS]-(:ReasoningGraph) } = 1
  WHEN n:Resolution THEN COUNT { (n)<-[:SETTLED]-(:Merge) } = 1
  WHEN n:Note THEN COUNT { (n)<-[:FOLLOWED]-(:Resolution) } = 1
  WHEN n:Viewpoint THEN COUNT { (n)-[:RESTS_ON]->(:ReasoningGraph) } = 1
END
RETURN labels(n)[0] + ' ' + n.id + ' is not whole, or not where it belongs.'
