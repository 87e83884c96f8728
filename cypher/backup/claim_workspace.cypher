// Locks the workspace, and returns the token of the restore that holds it, if any.
MATCH (w:Workspace {workspace: $workspace, id: $workspace})
SET w.revision = w.revision + 1
RETURN w.restoring
