// Locks learners in the order given, changing nothing. If some do not exist it locks nobody, so that
// the workspace can still be locked first, and returns their ids.
UNWIND $ids AS id
OPTIONAL MATCH (l:Learner {workspace: $workspace, id: id})
WITH collect(l) AS found, collect(CASE WHEN l IS NULL THEN id END) AS missing
FOREACH (l IN CASE WHEN missing = [] THEN found END | SET l.revision = l.revision + 0)
RETURN missing
