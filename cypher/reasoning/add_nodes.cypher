// A graph's nodes, each labelled with its type too, and what each cites.
MATCH (g:ReasoningGraph {workspace: $workspace, id: $graphId})
UNWIND $nodes AS row
CREATE (g)-[:HAS_NODE]->(n:ReasoningNode {workspace: $workspace})
SET n += row.node, n:$(row.label)
WITH n, row
CALL (n, row) { MATCH (p:Proposition {workspace: $workspace, id: row.propositionId}) CREATE (n)-[:CITES]->(p) }
CALL (n, row) { MATCH (e:Entity {workspace: $workspace, id: row.entityId}) CREATE (n)-[:CITES]->(e) }
CALL (n, row) { MATCH (m:Resolution|Note {workspace: $workspace, id: row.mergePartId}) CREATE (n)-[:CITES]->(m) }
