// For some of those who share a cohort with a learner, their levels on these propositions, unnamed.
MATCH (l:Learner {workspace: $workspace, id: $learnerId})-[:IN_COHORT]->()<-[:IN_COHORT]-(classmate)
WHERE classmate <> l AND classmate.progress IS NOT NULL
WITH DISTINCT classmate ORDER BY classmate.id LIMIT $limit
RETURN [
  (classmate)-[stands:STANDS]->(p) WHERE stands.level <> 'UNSEEN' AND p.id IN $ids |
  [p.id, stands.level]
]
