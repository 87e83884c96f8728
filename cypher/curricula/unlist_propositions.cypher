// Takes propositions off a curriculum, and retires those that none lists any more, under their own
// id or one that they absorbed. Returns their ids.
CALL () {
  UNWIND $propositionIds AS id
  MATCH (p:Proposition|Absorbed {workspace: $workspace, id: id})
  MATCH (p)<-[lists:LISTS]-(c) WHERE c.id = $id
  DELETE lists
  RETURN collect(p) AS unlisted
}
UNWIND unlisted AS p
WITH p WHERE NOT EXISTS { (p)<-[:UNIFIED_INTO*0..]-()<-[:LISTS]-() }
SET p.retired = true
RETURN collect(p.id)
