// Takes out of their chains the absorbed propositions that nothing grounds, and returns their ids.
MATCH (a:Absorbed {workspace: $workspace})-[:UNIFIED_INTO]->+(survivor:Proposition)
WHERE a.id IS NOT NULL AND (NOT a.curated OR coalesce(a.borrowed, false))
  AND NOT EXISTS { (a)<-[:WAS_FROM|WAS_TO]-(:FormerLink {curated: true}) }
  AND NOT EXISTS {
    (a)<-[was:WAS_TIED]-()-[tie:GAVE|ABOUT]->(survivor) WHERE was.type = type(tie)
  }
WITH collect(a) AS ungrounded
CALL (ungrounded) {
  UNWIND ungrounded AS a
  MATCH (a)<-[:UNIFIED_INTO]-(below) WHERE NOT below IN ungrounded
  MATCH up = (a)-[:UNIFIED_INTO]->+(:Proposition)
  WITH below, head([n IN nodes(up) WHERE NOT n IN ungrounded]) AS above
  WITH collect([below, above]) AS bridges
  UNWIND bridges AS bridge
  WITH bridge[0] AS below, bridge[1] AS above
  CREATE (below)-[:UNIFIED_INTO]->(above)
}
CALL (ungrounded) {
  UNWIND ungrounded AS a
  MATCH (a)-[into:UNIFIED_INTO]-()
  WITH DISTINCT into
  DELETE into
}
RETURN [a IN ungrounded | a.id]
