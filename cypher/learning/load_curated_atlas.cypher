// As walk_atlas, for all that is curated, and with no row if that is more than `$limit`.
// What it requires but does not list is not curated.
MATCH (p:Proposition {workspace: $workspace}) WHERE p.id IS NOT NULL AND p.curated
WITH p LIMIT $limit + 1
WITH collect(p) AS curated WHERE size(curated) <= $limit
RETURN {
  requires: [p IN curated | [p.id, [(p)-[r:REQUIRES]->(q) | [q.id, CASE WHEN NOT r.curated THEN r.id END]]]],
  uncurated: [],
  unlearnable: [p IN curated WHERE p.kind <> 'TRUTH' OR p.state = 'CONTRADICTED' OR p.retired | p.id]
}
