// All that each chat holds, for alignment and for the view.
UNWIND $ids AS id
MATCH (l:Learner)-[:HAD]->(c:Chat {workspace: $workspace, id: id})
WHERE $scope IS NULL OR l.id IN $scope
CALL (c) {
  MATCH (c)-[:HAS_TURN]->(t:Turn)
  WITH t ORDER BY t.index
  RETURN collect(t {.speaker, .text, .parts, .revision}) AS turns
}
RETURN collect(c {.id, .title, .plan, .planVersion, .startedAt, turns: turns})
