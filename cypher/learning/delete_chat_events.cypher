// Deletes the events that rested on a chat's rewritten turns. Returns the chat's learner.
// A teacher's corrections outlive a rewrite: such an event stays, resting on no turn, if it is
// retracted or is about to be recorded again.
MATCH (l:Learner)-[:HAD]->(chat:Chat {workspace: $workspace, id: $chatId})
CALL (chat) {
  MATCH (chat)<-[:FROM_CHAT]-(e:Event) WHERE e.turn >= $fromTurn
  REMOVE e.turn
  WITH e WHERE NOT (e.retracted OR (e.id IN $returningIds AND EXISTS { (e)-[:AMENDED]->() }))
  FOREACH (a IN [(e)-[:AMENDED]->(a) | a] | DETACH DELETE a)
  DETACH DELETE e
}
RETURN l.id
