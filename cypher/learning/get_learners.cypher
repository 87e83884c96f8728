// Learners by id.
UNWIND $ids AS id
MATCH (l:Learner {workspace: $workspace, id: id}) WHERE $scope IS NULL OR l.id IN $scope
RETURN collect(l {.*, createdAt: toString(l.createdAt)})
