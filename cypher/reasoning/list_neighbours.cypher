// What each proposition is linked to, with the link's id if the link is not curated.
UNWIND $ids AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
RETURN collect([id, [
  (p)-[r:REQUIRES|SUPPORTS|OPENS|BREAKS]-(other) | [other.id, CASE WHEN NOT r.curated THEN r.id END]
]])
