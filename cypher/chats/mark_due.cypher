// Asks for a run. A resend that changed nothing does not put it off.
MATCH (c:Chat {workspace: $workspace, id: $id})
WHERE c.dueAt IS NULL OR c.dueAt < c.updatedAt
SET c.dueAt = datetime()
