// Every active REQUIRES link as [source, target, the number of chats that gave it; null if curated].
MATCH (source:Proposition {workspace: $workspace})-[r:REQUIRES]->(target:Proposition)
WHERE source.id IS NOT NULL
RETURN collect([source.id, target.id, CASE WHEN NOT r.curated THEN
  COUNT { (:Link {workspace: $workspace, id: r.id})<-[:GAVE]-() }
END])
