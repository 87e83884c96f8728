// A page of merge ids, newest first.
MATCH (m:Merge {workspace: $workspace})
WHERE m.id IS NOT NULL AND ($scope IS NULL OR EXISTS { (l:Learner)-[:HAD]->(m) WHERE l.id IN $scope })
WITH [-m.createdAt.epochSeconds, -m.createdAt.microsecond, m.id] AS key ORDER BY key
WITH collect(key) AS found
RETURN {total: size(found), rows: [key IN [key IN found WHERE key > $after][..$limit] | [key, key[2]]]}
