// A page of the ids of runs with one of these statuses, oldest first.
MATCH (run:ExtractionRun {workspace: $workspace})
WHERE run.status IN $statuses AND run.id IS NOT NULL
  AND ($scope IS NULL OR EXISTS { (run)<-[:HAS_RUN]-()<-[:HAD]-(l) WHERE l.id IN $scope })
WITH run.id AS id ORDER BY id
WITH collect(id) AS found
RETURN {total: size(found), rows: [id IN [id IN found WHERE [id] > $after][..$limit] | [[id], id]]}
