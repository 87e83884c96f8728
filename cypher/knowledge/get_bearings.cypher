// What the rules of state need about these propositions: those that are unsettled, whether any has
// a clash, and every curated BREAKS link, equal claim and differing claim that touches one.
CALL () {
  UNWIND $ids AS id
  MATCH (p:Proposition {workspace: $workspace, id: id})
  RETURN collect(p) AS asked
}
CALL (asked) {
  UNWIND asked AS p
  CALL (p) {
    MATCH (p)-[r:BREAKS {curated: true}]-(:Proposition)
    RETURN startNode(r) AS source, 'BREAKS' AS relation, endNode(r) AS target
    UNION
    MATCH (p)<-[:NAMES {alias: false}]-(:Wording)-[:NAMES {alias: false}]->(q:Proposition)
    UNWIND [[p, q], [q, p]] AS ends
    RETURN ends[0] AS source, 'EQUALS' AS relation, ends[1] AS target
    UNION
    MATCH (p)<-[:UNIFIED_INTO]-*()-[:STATES]->(own:Claim)
    WITH DISTINCT p, own
    MATCH (other:Claim {workspace: $workspace, shape: own.shape})<-[:STATES]-(stating)
    MATCH (stating)-[:UNIFIED_INTO]->*(q:Proposition)
    WHERE q <> p AND (other = own OR NOT EXISTS { (q)<-[:UNIFIED_INTO]-*()-[:STATES]->(own) })
    UNWIND [[p, q], [q, p]] AS ends
    RETURN ends[0] AS source, CASE other WHEN own THEN 'EQUALS' ELSE 'DIFFERS' END AS relation,
      ends[1] AS target
  }
  WITH DISTINCT source, relation, target
  RETURN collect({source: source {.*}, relation: relation, target: target {.*}}) AS bearings
}
RETURN {
  unsettled: [p IN asked WHERE NOT p.state IN ['VERIFIED', 'DECODED', 'CONTRADICTED'] | p {.*}],
  clashing: any(p IN asked WHERE EXISTS { (p)-[:CLASHES]-() }),
  bearings: bearings
}
