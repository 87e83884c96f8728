// Notes, for a curator, pairs that a proposer called the same and that code kept apart.
UNWIND $pairs AS row
MATCH (a:Proposition {workspace: $workspace, id: row.id})
MATCH (b:Proposition {workspace: $workspace, id: row.otherId})
MERGE (a)-[r:RESEMBLES]-(b) ON CREATE SET r.reason = row.reason
