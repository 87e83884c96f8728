// Entities by id.
UNWIND $ids AS id
MATCH (e:Entity {workspace: $workspace, id: id})
RETURN collect(e {.*})
