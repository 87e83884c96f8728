// Links that enough chats gave, and on which no curator has decided.
MATCH (link:Link {workspace: $workspace})
WHERE link.id IS NOT NULL AND link.status = 'ACTIVE' AND NOT link.curated
WITH link, COUNT { (link)<-[:GAVE]-(:Chat) } AS chats WHERE chats >= $enoughChats
MATCH (source)<-[:FROM]-(link)-[:TO]->(target)
RETURN collect({
  propositionIds: [source.id, target.id], link: link {.*, source: source.id, target: target.id},
  reason: chats + ' chats give it, and it is not curated.', chatCount: chats
})
