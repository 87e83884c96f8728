// Sets display names.
UNWIND $learners AS row
MATCH (l:Learner {workspace: $workspace, id: row.id})
WHERE l.name <> row.name
SET l.name = row.name, l.revision = l.revision + 1
