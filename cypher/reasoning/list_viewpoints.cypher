// The viewpoints that rest on each graph.
UNWIND $ids AS id
MATCH (g:ReasoningGraph {workspace: $workspace, id: id})
WHERE $scope IS NULL OR EXISTS { (l:Learner)-[:HAD]->(g) WHERE l.id IN $scope }
RETURN collect([id, [(v)-[:RESTS_ON]->(g) | v {.*, graphId: id}]])
