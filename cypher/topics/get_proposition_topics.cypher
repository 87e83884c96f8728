// The topics that each proposition lies directly in.
UNWIND $ids AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
RETURN collect([id, COLLECT { MATCH (p)-[:IN_TOPIC]->(t) RETURN t {.*} ORDER BY t.id }])
