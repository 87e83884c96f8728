// For each learner, a page of their events, oldest first.
UNWIND $ids AS id
MATCH (l:Learner {workspace: $workspace, id: id}) WHERE $scope IS NULL OR l.id IN $scope
CALL (l) {
  MATCH (l)-[:DID]->(e:Event)
  WITH e, [e.at.epochMillis, e.position, e.id] AS key ORDER BY key
  RETURN collect([key, e]) AS found
}
RETURN collect({id: id, total: size(found), rows: COLLECT {
  UNWIND [row IN found WHERE row[0] > $after][..$limit] AS row
  WITH row[0] AS key, row[1] AS e
  RETURN [key, e {
    .*, at: toString(e.at), learnerId: id, chatId: head([(e)-[:FROM_CHAT]->(chat) | chat.id]),
    propositionIds: COLLECT { MATCH (e)-[:ABOUT]->(p) RETURN p.id ORDER BY p.id }
  }]
}})
