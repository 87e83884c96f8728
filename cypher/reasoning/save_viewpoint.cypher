// Adds or updates a viewpoint, which rests on this graph alone from now on.
MATCH (g:ReasoningGraph {workspace: $workspace, id: $graphId})
MERGE (v:Viewpoint {workspace: $workspace, id: $viewpoint.id})
SET v += $viewpoint
FOREACH (old IN [(v)-[r:RESTS_ON]->() | r] | DELETE old)
CREATE (v)-[:RESTS_ON]->(g)
