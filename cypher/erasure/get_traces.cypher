// What the nodes that are about to go have touched of the shared graph.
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
    max(coalesce(tie.withdrawn, false)) AS withdrawn,
    collect(CASE WHEN n:Quote THEN n.text END) AS quotes
  RETURN collect(CASE WHEN item:Link THEN item.id END) AS linkIds, collect(CASE WHEN NOT item:Link THEN {
    proposition: item {.*}, quotes: quotes, byLearner: byLearner, withdrawn: withdrawn,
    authorErased: coalesce(item.authorErased, false),
    first: since IS NOT NULL AND NOT EXISTS {
      (item)<-[tie:FOUND|GAVE|WAS_TIED]-(other:ExtractionRun|Recognition)
      WHERE coalesce(other.endedAt, other.at) < since
        AND (tie:WAS_TIED OR NOT EXISTS { (other)-[:WAS_TIED]->(:Absorbed)-[:UNIFIED_INTO]->+(item) })
    },
    listed: EXISTS { (item)-[:MOVED]->({index: 0, source: 'curriculum'}) }
  } END) AS touched
}
RETURN {
  questionIds: COLLECT { UNWIND going AS n WITH n WHERE n.questionId IS NOT NULL RETURN DISTINCT n.questionId },
  touched: touched, linkIds: linkIds
}
