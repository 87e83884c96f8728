// Locks learners in the order given, changing nothing, and counts them.
UNWIND $ids AS id
MATCH (l:Learner {workspace: $workspace, id: id})
SET l.revision = l.revision + 0
RETURN count(l)
