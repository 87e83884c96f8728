// The proposition `$id`, or those after `$after`, with up to two levels of prerequisites. Each is
// [id, values, prerequisites], and `$fields` names the values at each level. A scoped key gets no
// values for what is not curated, or is reached by a link that is not.
CALL () {
  MATCH (p:Proposition {workspace: $workspace, id: $id})
  RETURN p
  UNION ALL
  MATCH (p:Proposition {workspace: $workspace}) WHERE p.id > $after
  RETURN p ORDER BY p.workspace, p.id LIMIT $pageLimit
}
RETURN collect([p.id, CASE WHEN $scope IS NULL OR p.curated THEN [f IN $fields[0] | p[f]] END,
  CASE WHEN size($fields) > 1 THEN COLLECT {
    MATCH (p)-[pq:REQUIRES]->(q:Proposition)
    WITH pq, q ORDER BY q.id LIMIT $limit1
    RETURN [q.id, CASE WHEN $scope IS NULL OR (pq.curated AND q.curated) THEN [f IN $fields[1] | q[f]] END,
      CASE WHEN size($fields) > 2 THEN COLLECT {
        MATCH (q)-[qr:REQUIRES]->(r:Proposition)
        WITH qr, r ORDER BY r.id LIMIT $limit2
        RETURN [r.id, CASE WHEN $scope IS NULL OR (qr.curated AND r.curated) THEN [f IN $fields[2] | r[f]] END, null]
      } END]
  } END])
