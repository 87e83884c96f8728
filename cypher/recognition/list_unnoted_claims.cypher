// Of these claims, those with a shape that is on record, and that their proposition does not state yet.
UNWIND $claims AS claim
MATCH (p:Proposition {workspace: $workspace, id: claim.propositionId})
WHERE p.statement = claim.statement
  AND EXISTS { (:Claim {workspace: $workspace, shape: claim.shape}) }
  AND NOT EXISTS { (p)-[:STATES]->(:Claim {shape: claim.shape}) }
RETURN collect(claim)
