// Takes links off a curriculum. Returns those that no other curriculum lists and no curator has
// ruled on, each with whether a chat gave it too.
UNWIND $linkIds AS id
MATCH (link:Link {workspace: $workspace, id: id})
CALL (link) {
  MATCH (link)<-[lists:LISTS]-(c) WHERE c.id = $id
  DELETE lists
}
WITH link WHERE link.status = 'ACTIVE' AND link.reason IS NULL AND NOT EXISTS { (link)<-[:LISTS]-() }
MATCH (source)<-[:FROM]-(link)-[:TO]->(target)
RETURN collect([link {.*, source: source.id, target: target.id}, EXISTS { (link)<-[:GAVE]-() }])
