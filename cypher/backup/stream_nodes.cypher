// Every node with the relationships that start at it. Times come apart, as text, to lose nothing.
MATCH (n:Workspace|Key|Erasure|Proposition|Absorbed|Wording|Transition|Claim|Link|FormerLink|Curriculum
  |Topic|Learner|Cohort|Event|Amendment|MasteryFit|MasteryQuestion|Chat|Turn|Quote|ExtractionRun
  |Recognizer|RecognizerVersion|Recognition|Situation|SituationNode|SituationStep|Entity|ReasoningGraph
  |ReasoningNode|Merge|Resolution|Note|Viewpoint|PhaseGraph|PhaseNode {workspace: $workspace})
WHERE n.id IS NOT NULL AND ($withKeys OR NOT n:Key)
CALL (n) {
  RETURN properties(n) AS item, null AS pointing
  UNION ALL
  MATCH (n)-[r]->(m) RETURN properties(r) AS item, [type(r), labels(m), m.id] AS pointing
}
RETURN [
  labels(n), n.id, pointing,
  [key IN keys(item) WHERE NOT item[key] IS :: ZONED DATETIME | [key, item[key]]],
  [key IN keys(item) WHERE item[key] IS :: ZONED DATETIME | [key, toString(item[key])]]
]
