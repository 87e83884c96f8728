// Adds or updates an entity.
MERGE (e:Entity {workspace: $workspace, id: $entity.id})
SET e += $entity
RETURN e {.*}
