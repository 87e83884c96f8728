// A page of graph ids, newest first.
MATCH (g:ReasoningGraph {workspace: $workspace})
WHERE g.id IS NOT NULL AND ($source IS NULL OR g.source = $source)
  AND ($scope IS NULL OR EXISTS { (l:Learner)-[:HAD]->(g) WHERE l.id IN $scope })
WITH [-g.createdAt.epochSeconds, -g.createdAt.microsecond, g.id] AS key ORDER BY key
WITH collect(key) AS found
RETURN {total: size(found), rows: [key IN [key IN found WHERE key > $after][..$limit] | [key, key[2]]]}
