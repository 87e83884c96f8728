// How many chats gave each of these propositions.
UNWIND $ids AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
RETURN collect([id, COUNT { (p)<-[:GAVE]-(:Chat) }])
