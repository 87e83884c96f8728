// Deletes propositions with their history, and the wordings and claims that were theirs alone.
UNWIND $ids AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
WITH p, [(p)-[:MOVED]->(t) | t] AS history, [(p)-[:NAMES|STATES]-(k:Wording|Claim) | k] AS keys
FOREACH (t IN history | DETACH DELETE t)
DETACH DELETE p
WITH keys UNWIND keys AS k
WITH DISTINCT k WHERE NOT EXISTS { (k)-[:NAMES|STATES]-() }
DELETE k
