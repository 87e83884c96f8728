// A page of graph ids, newest first. Everyone's come in the order of an index,
// and a scoped key's by way of its learners.
WITH CASE WHEN $scope IS NULL THEN $workspace END AS whole, datetime({epochMillis:
  CASE WHEN $after[0] IS :: INTEGER NOT NULL THEN 1 - toInteger($after[0]) / 1000 ELSE 1000000000000000 END
}) AS bound
CALL (whole, bound) {
  CALL (whole, bound) {
    MATCH (g:ReasoningGraph {workspace: whole}) USING INDEX g:ReasoningGraph(workspace, createdAt)
    WHERE g.createdAt < bound AND ($source IS NULL OR g.source = $source)
      AND [-(g.createdAt.epochMillis * 1000 + g.createdAt.microsecond % 1000), g.id] > $after
    RETURN g ORDER BY g.workspace DESC, g.createdAt DESC, g.id LIMIT $limit
    UNION ALL
    UNWIND $scope AS id
    MATCH (:Learner {workspace: $workspace, id: id})-[:HAD]->(g:ReasoningGraph)
    WHERE $source IS NULL OR g.source = $source
    RETURN g
  }
  WITH g, [-(g.createdAt.epochMillis * 1000 + g.createdAt.microsecond % 1000), g.id] AS key WHERE key > $after
  WITH g, key ORDER BY key LIMIT $limit
  RETURN collect([key, g.id]) AS rows
}
RETURN {rows: rows, total: CASE WHEN $count THEN COUNT {
  MATCH (g:ReasoningGraph {workspace: whole}) WHERE g.id IS NOT NULL
    AND ($source IS NULL OR g.source = $source)
} + COUNT {
  UNWIND $scope AS id
  MATCH (:Learner {workspace: $workspace, id: id})-[:HAD]->(g:ReasoningGraph)
  WHERE $source IS NULL OR g.source = $source
} END}
