// Links the nodes of a reasoning graph, or of a phase graph, with native relationships.
UNWIND $links AS row
MATCH (a:ReasoningNode|PhaseNode {workspace: $workspace, id: row.source})
MATCH (b:ReasoningNode|PhaseNode {workspace: $workspace, id: row.target})
CREATE (a)-[r:$(row.type) {workspace: $workspace}]->(b)
SET r += row.link
