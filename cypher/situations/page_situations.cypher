// A page of the ids of situations, oldest first.
WITH COLLECT {
  MATCH (s:Situation {workspace: $workspace}) WHERE s.id IS NOT NULL
    AND ($scope IS NULL OR EXISTS { (l:Learner)-[:HAD]->(s) WHERE l.id IN $scope })
  RETURN [s.createdAt.epochMillis, s.id] AS key ORDER BY key
} AS found
RETURN {total: size(found), rows: [key IN [key IN found WHERE key > $after][..$limit] | [key, key[1]]]}
