// Replaces edges with a trace of them, from which earlier revisions are read.
UNWIND $edges AS row
MATCH (a:SituationNode {workspace: $workspace, id: row.source})-[r {id: row.edge.id}]->(b)
DELETE r
CREATE (a)-[trace:ONCE_LINKED {workspace: $workspace}]->(b)
SET trace += row.edge
