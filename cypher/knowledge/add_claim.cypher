// Notes what a recognizer read a proposition as saying. A claim holds hashes, and no words.
MATCH (p:Proposition {workspace: $workspace, id: $propositionId})
MERGE (c:Claim {workspace: $workspace, id: $claim.id})
ON CREATE SET c.name = 'Claim', c.shape = $claim.shape
MERGE (p)-[:STATES]->(c)
