// The workspace's own key for hashing ids.
MATCH (w:Workspace {workspace: $workspace, id: $workspace})
RETURN w.hashKey
