// A phase graph with its nodes. It is not yet current.
CREATE (p:PhaseGraph {workspace: $workspace, current: false})
SET p += $phase
FOREACH (node IN $nodes | CREATE (p)-[:HAS_NODE]->(n:PhaseNode {workspace: $workspace}) SET n += node)
