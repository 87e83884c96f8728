// Locks a situation, changing nothing, and returns its revision.
MATCH (s:Situation {workspace: $workspace, id: $id})
SET s.revision = s.revision + 0
RETURN s.revision
