// For each topic, the propositions in it or in a topic under it, each with its place in its file.
UNWIND $ids AS id
MATCH (topic:Topic {workspace: $workspace, id: id})
CALL (topic) {
  MATCH (topic)<-[:IN_TOPIC*0..]-(t:Topic)
  WITH DISTINCT t
  MATCH (t)<-[r:IN_TOPIC]-()-[:UNIFIED_INTO*0..]->(p:Proposition)
  WITH p.id AS memberId, min(r.position) AS position ORDER BY position, memberId
  RETURN collect([position, memberId]) AS members
}
RETURN collect([id, members])
