// Takes propositions off a curriculum, and retires those that no other lists. Returns their ids.
UNWIND $propositionIds AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
CALL (p) {
  MATCH (p)<-[lists:LISTS]-(c) WHERE c.id = $id
  DELETE lists
}
WITH p WHERE NOT EXISTS { (p)<-[:LISTS]-() }
SET p.retired = true
RETURN collect(p.id)
