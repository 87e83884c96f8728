// 10 A situation
// The learner's latest, such as a placement: its nodes, and what came of each question.
WITH 'demo' AS workspace, 'sam' AS learner
MATCH (:Learner {workspace: workspace, id: learner})-[:HAD]->(situation:Situation)
WITH situation ORDER BY situation.createdAt DESC LIMIT 1
MATCH (situation)-[:HAS_NODE]->(node)
RETURN node,
  [(node)-[link:!ONCE_LINKED]->(:SituationNode) | link] AS links,
  [change = (step)-[:CHANGED]->(node) WHERE (step)-[:RESPONDS_TO]->(node) | change] AS answers
ORDER BY node.index
