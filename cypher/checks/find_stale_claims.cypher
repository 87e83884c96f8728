// Claims that no proposition states, and clashes that have been decided.
MATCH (c:Claim {workspace: $workspace}) WHERE NOT EXISTS { (c)<-[:STATES]-(:Proposition|Absorbed) }
RETURN 'Claim ' + c.id + ' is stated by no proposition.' AS fault
UNION
MATCH (p:Proposition {workspace: $workspace, state: 'CONTRADICTED'}) WHERE EXISTS { (p)-[:CLASHES]-() }
RETURN 'Proposition ' + p.id + ' is contradicted, and still has an open clash.' AS fault
