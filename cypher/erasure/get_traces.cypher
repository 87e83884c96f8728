// What the nodes that are about to go have said, and what they touched of the shared graph.
UNWIND $elementIds AS elementId
MATCH (n) WHERE elementId(n) = elementId
WITH collect(n) AS going
CALL (going) {
  UNWIND going AS n
  MATCH (n)-[tie:GAVE|ABOUT|WAS_ABOUT|BACKS|FOUND|WAS_TIED]->(named:Proposition|Absorbed|Link)
  // A run that found a proposition before a unification also touches its survivor.
  MATCH (named)-[:UNIFIED_INTO]->*(item)
  WITH item, min(CASE WHEN n:ExtractionRun THEN n.endedAt WHEN n:Recognition THEN n.at END) AS since,
    max(coalesce(n.byLearner, n:Recognition AND n.turnIndex IS NULL)) AS byLearner,
    max(n:Chat OR n:Recognition) AS credited
  RETURN collect({
    id: item.id, isLink: item:Link, byLearner: byLearner, credited: credited,
    first: since IS NOT NULL AND NOT EXISTS {
      (item)<-[tie:FOUND|GAVE|WAS_TIED]-(other:ExtractionRun|Recognition)
      WHERE coalesce(other.endedAt, other.at) < since
        AND (tie:WAS_TIED OR NOT EXISTS { (other)-[:WAS_TIED]->(:Absorbed)-[:UNIFIED_INTO]->+(item) })
    },
    proposition: CASE WHEN NOT item:Link THEN item {.*} END,
    listed: EXISTS { (item)-[:MOVED]->({index: 0, source: 'curriculum'}) }
  }) AS touched
}
RETURN {
  said: [n IN going WHERE (n:Turn AND n.speaker = 'LEARNER') OR (n:Quote AND n.byLearner)
    OR (n:Recognition AND n.turnIndex IS NULL) | n.text] + [n IN going WHERE n:Learner | n.id + ' ' + n.name],
  quoted: [n IN going WHERE n:Quote | n.text],
  questionIds: COLLECT { UNWIND going AS n WITH n WHERE n.questionId IS NOT NULL RETURN DISTINCT n.questionId },
  touched: touched
}
