// The ids along the first cycle that one of these written REQUIRES links lies on, from its source.
UNWIND $links AS row
MATCH (source:Proposition {workspace: $workspace, id: row.source})
MATCH (target:Proposition {workspace: $workspace, id: row.target})
MATCH back = ANY SHORTEST (target)-[:REQUIRES]->+(source)
RETURN [source.id] + [p IN nodes(back) | p.id]
LIMIT 1
