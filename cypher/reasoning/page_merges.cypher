// A page of merge ids, newest first. Everyone's come in the order of an index,
// and a scoped key's by way of its learners.
WITH CASE WHEN $scope IS NULL THEN $workspace END AS whole, datetime({epochMillis:
  CASE WHEN $after[0] IS :: INTEGER NOT NULL THEN 1 - toInteger($after[0]) / 1000 ELSE 1000000000000000 END
}) AS bound
CALL (whole, bound) {
  CALL (whole, bound) {
    MATCH (m:Merge {workspace: whole}) USING INDEX m:Merge(workspace, createdAt)
    WHERE m.createdAt < bound
      AND [-(m.createdAt.epochMillis * 1000 + m.createdAt.microsecond % 1000), m.id] > $after
    RETURN m ORDER BY m.workspace DESC, m.createdAt DESC, m.id LIMIT $limit
    UNION ALL
    UNWIND $scope AS id
    MATCH (:Learner {workspace: $workspace, id: id})-[:HAD]->(m:Merge)
    RETURN m
  }
  WITH m, [-(m.createdAt.epochMillis * 1000 + m.createdAt.microsecond % 1000), m.id] AS key WHERE key > $after
  WITH m, key ORDER BY key LIMIT $limit
  RETURN collect([key, m.id]) AS rows
}
RETURN {rows: rows, total: CASE WHEN $count THEN COUNT {
  MATCH (m:Merge {workspace: whole}) WHERE m.id IS NOT NULL
} + COUNT {
  UNWIND $scope AS id
  MATCH (:Learner {workspace: $workspace, id: id})-[:HAD]->(m:Merge)
} END}
