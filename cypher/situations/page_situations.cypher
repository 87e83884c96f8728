// A page of the ids of situations, oldest first. Everyone's come in the order of an index,
// and a scoped key's by way of its learners.
WITH CASE WHEN $scope IS NULL THEN $workspace END AS whole, datetime({epochMillis:
  CASE WHEN $after[0] IS :: INTEGER NOT NULL THEN toInteger($after[0]) / 1000 - 1 ELSE -1000000000000000 END
}) AS bound
CALL (whole, bound) {
  CALL (whole, bound) {
    MATCH (s:Situation {workspace: whole}) USING INDEX s:Situation(workspace, createdAt)
    WHERE s.createdAt > bound
      AND [s.createdAt.epochMillis * 1000 + s.createdAt.microsecond % 1000, s.id] > $after
    RETURN s ORDER BY s.workspace, s.createdAt, s.id LIMIT $limit
    UNION ALL
    UNWIND $scope AS id
    MATCH (:Learner {workspace: $workspace, id: id})-[:HAD]->(s:Situation)
    RETURN s
  }
  WITH s, [s.createdAt.epochMillis * 1000 + s.createdAt.microsecond % 1000, s.id] AS key WHERE key > $after
  WITH s, key ORDER BY key LIMIT $limit
  RETURN collect([key, s.id]) AS rows
}
RETURN {rows: rows, total: CASE WHEN $count THEN COUNT {
  MATCH (s:Situation {workspace: whole}) WHERE s.id IS NOT NULL
} + COUNT {
  UNWIND $scope AS id
  MATCH (:Learner {workspace: $workspace, id: id})-[:HAD]->(s:Situation)
} END}
