// Every node with the relationships that start at it. Times come apart, as text, to lose nothing.
MATCH (n:Workspace|Key|Erasure|Proposition|Absorbed|Wording|Transition|Claim|Link|FormerLink|Curriculum
  |Topic|Learner|Cohort|Event|Amendment|MasteryFit|MasteryQuestion|Chat|Turn|Quote|ExtractionRun
  |Recognizer|RecognizerVersion|Recognition|Situation|SituationNode|SituationStep|Entity|ReasoningGraph
  |ReasoningNode|Merge|Resolution|Note|Viewpoint|PhaseGraph|PhaseNode {workspace: $workspace})
WHERE n.id IS NOT NULL AND ($withKeys OR NOT n:Key)
UNWIND [[n, null]] + [(n)-[r]->(m) | [r, [type(r), labels(m), m.id]]] AS row
WITH n, row[0] AS item, row[1] AS pointing
RETURN [
  labels(n), n.id, pointing,
  [key IN keys(item) WHERE NOT item[key] IS :: ZONED DATETIME | [key, item[key]]],
  [key IN keys(item) WHERE item[key] IS :: ZONED DATETIME | [key, toString(item[key])]]
]
