// Evidence whose place in the index differs from its quote's time, or from what it backs.
MATCH (q:Quote {workspace: $workspace}) WHERE q.id IS NOT NULL
MATCH (q)-[b:BACKS]->(backed)
WHERE NOT coalesce([b.workspace, b.backed, b.millis] = [q.workspace, backed.id, q.at.epochMillis], false)
RETURN 'Quote ' + q.id + ' is misfiled among the evidence of ' + backed.id + '.'
