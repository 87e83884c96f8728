// Notes a curator's word that two propositions are not the same. Returns whether it is new.
MATCH (a:Proposition {workspace: $workspace, id: $id})
MATCH (b:Proposition {workspace: $workspace, id: $otherId})
WITH a, b, NOT EXISTS { (a)-[:DISTINCT_FROM]-(b) } AS new
MERGE (a)-[:DISTINCT_FROM]-(b)
RETURN new
