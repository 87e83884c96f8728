// Asks for a run. A resend that changed nothing does not put it off.
MATCH (c:Chat {workspace: $workspace, id: $id})
WHERE coalesce(c.dueAt < c.updatedAt, true)
SET c.dueAt = datetime()
