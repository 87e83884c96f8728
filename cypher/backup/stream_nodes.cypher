// Every node with the relationships that start at it: in its own row if they are few, since rows are
// slow, and else in a row each. Times come apart, as text, to lose nothing.
MATCH (n:Workspace|Key|Erasure|Proposition|Absorbed|Wording|Transition|Claim|Link|FormerLink|Curriculum
  |Topic|Learner|Cohort|Event|Amendment|MasteryFit|MasteryQuestion|Chat|Turn|Quote|ExtractionRun
  |Recognizer|RecognizerVersion|Recognition|Situation|SituationNode|SituationStep|Entity|ReasoningGraph
  |ReasoningNode|Merge|Resolution|Note|Viewpoint|PhaseGraph|PhaseNode {workspace: $workspace})
WHERE n.id IS NOT NULL AND ($withKeys OR NOT n:Key)
WITH n, COUNT { (n)-->() } <= 16 AS few
CALL (n, few) {
  RETURN [[properties(n), null]] + CASE WHEN few
    THEN [(n)-[r]->(m) | [properties(r), [type(r), labels(m), m.id]]] ELSE [] END AS items
  UNION ALL
  WITH * WHERE NOT few
  MATCH (n)-[r]->(m) RETURN [[properties(r), [type(r), labels(m), m.id]]] AS items
}
RETURN [labels(n), n.id, [item IN items | [
  item[1],
  [key IN keys(item[0]) WHERE NOT item[0][key] IS :: ZONED DATETIME | [key, item[0][key]]],
  [key IN keys(item[0]) WHERE item[0][key] IS :: ZONED DATETIME | [key, toString(item[0][key])]]
]]]
