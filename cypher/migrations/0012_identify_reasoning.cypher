// Reasoning graphs, and what they cite and rest on.
CREATE CONSTRAINT reasoning_graph_id IF NOT EXISTS FOR (n:ReasoningGraph) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT reasoning_node_id IF NOT EXISTS FOR (n:ReasoningNode) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT merge_id IF NOT EXISTS FOR (n:Merge) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT resolution_id IF NOT EXISTS FOR (n:Resolution) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT note_id IF NOT EXISTS FOR (n:Note) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT viewpoint_id IF NOT EXISTS FOR (n:Viewpoint) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT phase_graph_id IF NOT EXISTS FOR (n:PhaseGraph) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT phase_node_id IF NOT EXISTS FOR (n:PhaseNode) REQUIRE (n.workspace, n.id) IS UNIQUE;
