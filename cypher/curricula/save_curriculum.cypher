// Makes or renames a curriculum, and says whether it did either.
MERGE (c:Curriculum {workspace: $workspace, id: $id})
WITH c, c.name AS before
SET c.name = $name
RETURN before IS NULL OR before <> $name
