// Whether the workspace exists.
MATCH (w:Workspace {workspace: $workspace, id: $workspace}) RETURN true
