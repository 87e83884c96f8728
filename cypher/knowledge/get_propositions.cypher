// Propositions by id. A scoped key sees what is curated and what its learners touched.
UNWIND $ids AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
WHERE $scope IS NULL OR p.curated
  OR EXISTS { (p)<-[:GAVE|ABOUT]-()<-[:HAD|DID]-(l) WHERE l.id IN $scope }
RETURN collect(p {.*})
