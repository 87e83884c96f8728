// For each proposition or link, a page of its quotes, oldest first.
UNWIND $ids AS id
MATCH (backed:Proposition|Link {workspace: $workspace, id: id})
CALL (backed) {
  MATCH (backed)<-[:BACKS]-(q:Quote)
  WHERE ($scope IS NULL OR EXISTS { (q)<-[:HOLDS]-()<-[:HAD]-(l) WHERE l.id IN $scope })
    AND ($learnerId IS NULL OR EXISTS { (q)<-[:HOLDS]-()<-[:HAD]-({id: $learnerId}) })
    AND ($chatId IS NULL OR EXISTS { (q)<-[:HOLDS]-({id: $chatId}) })
  WITH q, [q.at.epochMillis, coalesce(q.turnIndex, -1), coalesce(q.start, 0), q.id] AS key
  ORDER BY key
  RETURN collect([key, q]) AS found
}
RETURN collect({id: id, total: size(found), rows: COLLECT {
  UNWIND [row IN found WHERE row[0] > $after][..$limit] AS row
  WITH row[0] AS key, row[1] AS q
  RETURN [key, q {
    .*, at: toString(q.at),
    chatId: head([(chat)-[:HOLDS]->(q) | chat.id]), turnId: head([(q)-[:IN_TURN]->(t) | t.id])
  }]
}})
