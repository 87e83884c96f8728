// Of these questions, deletes the mastery weights of those that no event names now.
WITH COLLECT {
  UNWIND $ids AS id MATCH (q:MasteryQuestion {workspace: $workspace, id: id}) RETURN q
} AS weighed
WHERE weighed <> []
WITH weighed, COLLECT {
  MATCH (e:Event {workspace: $workspace}) WHERE e.id IS NOT NULL AND e.questionId IN $ids
  RETURN DISTINCT e.questionId
} AS asked
FOREACH (q IN [q IN weighed WHERE NOT q.id IN asked] | DETACH DELETE q)
