// A page of entities, in the order of the index.
CALL () {
  MATCH (e:Entity {workspace: $workspace})
  WHERE e.id > coalesce(toString($after[0]), '') AND ($kind IS NULL OR e.kind = $kind)
  WITH e ORDER BY e.workspace, e.id LIMIT $limit
  RETURN collect([[e.id], e {.*}]) AS rows
}
RETURN {rows: rows, total: CASE WHEN $count THEN COUNT {
  MATCH (e:Entity {workspace: $workspace}) WHERE e.id IS NOT NULL AND ($kind IS NULL OR e.kind = $kind)
} END}
