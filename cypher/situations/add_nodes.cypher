// Adds nodes to a situation, with the propositions that they cite.
MATCH (s:Situation {workspace: $workspace, id: $id})
UNWIND $nodes AS row
CREATE (s)-[:HAS_NODE]->(n:SituationNode {workspace: $workspace, id: row.node.id})
SET n += row.node
WITH n, row
MATCH (p:Proposition {workspace: $workspace, id: row.propositionId})
CREATE (n)-[:CITES]->(p)
