// Takes a proposition out of the graph. It keeps its words and history; the caches go.
MATCH (p:Proposition {workspace: $workspace, id: $id})
MATCH (survivor:Proposition {workspace: $workspace, id: $intoId})
REMOVE p:Proposition:Misconception
SET p:Absorbed
CREATE (p)-[:UNIFIED_INTO]->(survivor)
FOREACH (cache IN [(p)-[r:STANDS|CLASHES]-() | r] | DELETE cache)
