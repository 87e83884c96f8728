// Unhooks propositions from their claims, and deletes the claims that nothing else states.
UNWIND $ids AS id
MATCH (:Proposition {workspace: $workspace, id: id})-[states:STATES]->(c:Claim)
DELETE states
WITH DISTINCT c WHERE NOT EXISTS { (c)<-[:STATES]-() }
DELETE c
