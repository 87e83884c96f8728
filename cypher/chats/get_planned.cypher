// Pairs of a chat's plan node and the proposition that it has become.
MATCH (:Chat {workspace: $workspace, id: $id})-[planned:PLANNED]->(p:Proposition)
RETURN collect([planned.nodeId, p.id])
