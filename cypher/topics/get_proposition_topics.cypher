// The topics that each proposition, or one that it absorbed, lies directly in.
UNWIND $ids AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
RETURN collect([id, COLLECT {
  MATCH (p)<-[:UNIFIED_INTO*0..]-()-[:IN_TOPIC]->(t)
  WITH DISTINCT t
  RETURN t {.*} ORDER BY t.id
}])
