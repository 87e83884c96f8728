// Serialises changes to the shared graph. Lock first, and read what you depend on second.
MATCH (w:Workspace {workspace: $workspace, id: $workspace})
SET w.revision = w.revision + 1
RETURN w.restoring IS NULL
