// For each learner, a page of their events' ids, oldest first.
UNWIND $ids AS id
MATCH (l:Learner {workspace: $workspace, id: id}) WHERE $scope IS NULL OR l.id IN $scope
WITH id, COLLECT {
  MATCH (l)-[:DID]->(e)
  RETURN [e.at.epochSeconds * 1000000 + e.at.microsecond, e.position, e.id] AS key ORDER BY key
} AS found
RETURN collect({
  id: id, total: size(found),
  rows: [key IN [key IN found WHERE key > $after][..$limit] | [key, key[2]]]
})
