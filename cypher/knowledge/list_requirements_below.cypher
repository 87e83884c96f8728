// The active REQUIRES links that these propositions lead to, each as [source, target, the number of
// chats that gave it; null if curated]. No walk passes the start of another.
UNWIND $ids AS id
MATCH (start:Proposition {workspace: $workspace, id: id})
MATCH (start)-[path:REQUIRES*0..]->(source) WHERE none(r IN path WHERE endNode(r).id IN $ids)
WITH DISTINCT source
MATCH (source)-[r:REQUIRES]->(target)
RETURN collect([source.id, target.id, CASE WHEN NOT r.curated THEN
  COUNT { (:Link {workspace: $workspace, id: r.id})<-[:GAVE]-() }
END])
