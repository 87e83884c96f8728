// Deletes propositions with their history, and the wordings that named nothing else.
UNWIND $ids AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
WITH p, [(p)-[:MOVED]->(t) | t] AS history, [(w)-[:NAMES]->(p) | w] AS wordings
FOREACH (t IN history | DETACH DELETE t)
DETACH DELETE p
WITH wordings UNWIND wordings AS w
WITH DISTINCT w WHERE NOT EXISTS { (w)-[:NAMES]->() }
DELETE w
