// For each proposition or link, a page of its quotes, oldest first. Where there are thousands and
// only some learners' are wanted, it is quicker to go through what those learners said.
UNWIND $ids AS id
MATCH (backed:Proposition|Link {workspace: $workspace, id: id})
WITH id, backed, CASE WHEN COUNT { (backed)<-[:BACKS]-() } > 2000 THEN
  CASE WHEN $learnerId IS NULL THEN $scope ELSE [$learnerId] END
END AS learnerIds
CALL (backed, learnerIds) {
  CALL (backed, learnerIds) {
    WITH * WHERE learnerIds IS NULL
    MATCH (backed)<-[:BACKS]-(q:Quote)
    RETURN q
    UNION ALL
    UNWIND learnerIds AS learnerId
    MATCH (:Learner {workspace: $workspace, id: learnerId})-[:HAD]->()-[:HOLDS]->(q:Quote)
    WHERE backed IN [(q)-[:BACKS]->(other) | other]
    RETURN q
  }
  WITH q WHERE ($scope IS NULL OR EXISTS { (q)<-[:HOLDS]-()<-[:HAD]-(l) WHERE l.id IN $scope })
    AND ($learnerId IS NULL OR EXISTS { (q)<-[:HOLDS]-()<-[:HAD]-({id: $learnerId}) })
    AND ($chatId IS NULL OR EXISTS { (q)<-[:HOLDS]-({id: $chatId}) })
  RETURN collect(q) AS found
}
RETURN collect({id: id, total: size(found), rows: COLLECT {
  UNWIND found AS q
  WITH q, [q.at.epochMillis, coalesce(q.turnIndex, -1), coalesce(q.start, 0), q.id] AS key
  WHERE key > $after
  WITH q, key ORDER BY key LIMIT $limit
  RETURN [key, q {
    .*, at: toString(q.at),
    chatId: head([(chat)-[:HOLDS]->(q) | chat.id]), turnId: head([(q)-[:IN_TURN]->(t) | t.id])
  }] ORDER BY key
}})
