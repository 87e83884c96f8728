// A learner's chats, and their words outside any chat.
MATCH (l:Learner {workspace: $workspace, id: $id})
RETURN {
  chatIds: [(l)-[:HAD]->(chat:Chat) | chat.id],
  texts: [l.id, l.name] + [(l)-[:HAD]->(r:Recognition) WHERE r.turnIndex IS NULL | r.text]
}
