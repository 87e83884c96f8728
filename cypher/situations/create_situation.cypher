// Creates an empty situation, tied to its learner and goals.
CREATE (s:Situation {workspace: $workspace, id: $situation.id, createdAt: $at})
SET s += $situation
WITH s
CALL (s) {
  MATCH (l:Learner {workspace: $workspace, id: $learnerId})
  CREATE (l)-[:HAD]->(s)
}
UNWIND range(0, size($goalIds) - 1) AS index
MATCH (p:Proposition {workspace: $workspace, id: $goalIds[index]})
CREATE (s)-[:AIMS_AT {index: index}]->(p)
