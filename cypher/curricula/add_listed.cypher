// Records that a curriculum lists these propositions and links.
MATCH (c:Curriculum {workspace: $workspace, id: $id})
CALL () {
  UNWIND $propositionIds AS id
  MATCH (item:Proposition|Absorbed {workspace: $workspace, id: id})
  RETURN item
  UNION ALL
  UNWIND $linkIds AS id
  MATCH (item:Link {workspace: $workspace, id: id})
  RETURN item
}
MERGE (item)<-[:LISTS]-(c)
