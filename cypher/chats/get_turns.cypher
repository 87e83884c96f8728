// Turns by id.
UNWIND $ids AS id
MATCH (t:Turn {workspace: $workspace, id: id})
WHERE $scope IS NULL OR EXISTS { (t)<-[:HAS_TURN]-()<-[:HAD]-(l) WHERE l.id IN $scope }
RETURN collect(t {.id, .index, .speaker, .text, at: toString(t.at)})
