// A page of everyone's chats, oldest first.
CALL () {
  MATCH (l:Learner {workspace: $workspace})-[:HAD]->(c:Chat)
  WHERE l.id IS NOT NULL AND ($scope IS NULL OR l.id IN $scope)
  WITH l, c, [c.startedAt.epochMillis, c.id] AS key WHERE key > $after
  WITH l, c, key ORDER BY key LIMIT $limit
  RETURN collect([key, c {
    .id, .title, .revision, .checkpoint, .epoch, .turnCount, learnerId: l.id,
    startedAt: toString(c.startedAt), createdAt: toString(c.createdAt), updatedAt: toString(c.updatedAt)
  }]) AS rows
}
RETURN {rows: rows, total: CASE WHEN $count THEN COUNT {
  MATCH (l:Learner {workspace: $workspace})-[:HAD]->(:Chat)
  WHERE l.id IS NOT NULL AND ($scope IS NULL OR l.id IN $scope)
} END}
