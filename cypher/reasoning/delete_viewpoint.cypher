// Deletes a viewpoint, which releases its graph.
MATCH (v:Viewpoint {workspace: $workspace, id: $id})
DETACH DELETE v
