// Deletes graphs with their nodes.
UNWIND $ids AS id
MATCH (g:ReasoningGraph {workspace: $workspace, id: id})
FOREACH (n IN [(g)-[:HAS_NODE]->(n) | n] | DETACH DELETE n)
DETACH DELETE g
