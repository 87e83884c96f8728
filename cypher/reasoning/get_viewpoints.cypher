// Viewpoints by id. A scoped key sees those on its learners' graphs.
UNWIND $ids AS id
MATCH (v:Viewpoint {workspace: $workspace, id: id})-[:RESTS_ON]->(g)
WHERE $scope IS NULL OR EXISTS { (l:Learner)-[:HAD]->(g) WHERE l.id IN $scope }
RETURN collect(v {.*, graphId: g.id})
