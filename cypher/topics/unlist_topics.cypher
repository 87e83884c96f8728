// Takes topics off a curriculum, and deletes those that no other lists.
UNWIND $ids AS id
MATCH (t:Topic {workspace: $workspace, id: id})
CALL (t) {
  MATCH (t)<-[lists:LISTS]-(c) WHERE c.id = $curriculumId
  DELETE lists
}
WITH t WHERE NOT EXISTS { (t)<-[:LISTS]-() }
DETACH DELETE t
