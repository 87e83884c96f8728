// Deletes an entity that nothing cites.
MATCH (e:Entity {workspace: $workspace, id: $id})
DELETE e
