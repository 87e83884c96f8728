// Propositions that enough chats gave, and on which no curator has decided.
MATCH (p:Proposition {workspace: $workspace})
WHERE p.id IS NOT NULL AND NOT p.curated AND p.state <> 'CONTRADICTED'
WITH p, COUNT { (p)<-[:GAVE]-(:Chat) } AS chats WHERE chats >= $enoughChats
RETURN collect({
  propositionIds: [p.id], reason: chats + ' chats give it, and it is not curated.', chatCount: chats
})
