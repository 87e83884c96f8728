// For each proposition, a page of what directly requires it.
UNWIND $ids AS id
MATCH (origin:Proposition {workspace: $workspace, id: id})
CALL (origin) {
  MATCH (origin)<-[r:REQUIRES]-(p:Proposition)
  WHERE $scope IS NULL OR (r.curated AND p.curated)
    OR (r.curated AND EXISTS { (p)<-[:GAVE|ABOUT]-()<-[:HAD|DID]-(l) WHERE l.id IN $scope })
    OR EXISTS {
      (:Link {workspace: $workspace, id: r.id})<-[:GAVE]-()<-[:HAD]-(l) WHERE l.id IN $scope
    }
  RETURN collect(p) AS found
}
RETURN collect({id: id, total: size(found), rows: COLLECT {
  UNWIND found AS p
  WITH p, p.id AS key WHERE [key] > $after
  WITH p, key ORDER BY key LIMIT $limit
  RETURN [[key], p {.*}]
}})
