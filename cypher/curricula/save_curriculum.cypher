// Makes or renames a curriculum.
MERGE (c:Curriculum {workspace: $workspace, id: $id})
SET c.name = $name
