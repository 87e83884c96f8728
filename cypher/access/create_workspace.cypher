// Creates the workspace unless it exists, and says whether it did.
MERGE (w:Workspace {workspace: $workspace, id: $workspace})
ON CREATE SET w.name = $workspace, w.revision = 0, w.createdAt = datetime(), w.hashKey = randomUUID()
SET w.revision = w.revision + 1
RETURN w.revision = 1
