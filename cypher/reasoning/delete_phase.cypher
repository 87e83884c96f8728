// Deletes a phase graph with its nodes.
MATCH (:PhaseGraph {workspace: $workspace, id: $id})-[:HAS_NODE*0..1]->(part)
DETACH DELETE part
