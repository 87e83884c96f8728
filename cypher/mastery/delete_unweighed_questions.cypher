// Deletes the questions that only an earlier fit knew.
MATCH (q:MasteryQuestion {workspace: $workspace})
WHERE q.id IS NOT NULL AND NOT EXISTS { (q)<-[:WEIGHS]-() }
DELETE q
