// What each proposition has absorbed, directly or not. A scoped key sees only what was curated.
UNWIND $ids AS id
MATCH (:Proposition {workspace: $workspace, id: id})<-[:UNIFIED_INTO]-+(a:Absorbed)
WHERE $scope IS NULL OR (a.curated AND NOT coalesce(a.borrowed, false))
WITH id, a ORDER BY a.id
WITH id, collect(a {.*}) AS absorbed
RETURN collect([id, absorbed])
