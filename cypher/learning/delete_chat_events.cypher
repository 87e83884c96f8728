// Deletes the events that rested on a chat's rewritten turns. Returns the chat's learner.
MATCH (l:Learner)-[:HAD]->(chat:Chat {workspace: $workspace, id: $chatId})
CALL (chat) {
  MATCH (chat)<-[:FROM_CHAT]-(e:Event) WHERE e.turn >= $fromTurn
  FOREACH (a IN [(e)-[:AMENDED]->(a) | a] | DETACH DELETE a)
  DETACH DELETE e
}
RETURN l.id
