// 09 A plan
// The learner's latest. Steps are pale, repairs orange and checks green.
WITH 'demo' AS workspace, 'sam' AS learner
MATCH (:Learner {workspace: workspace, id: learner})-[:HAD]->(plan:ReasoningGraph)
WHERE (plan)-[:HAS_NODE]->(:Peak|Valley)
WITH plan ORDER BY plan.createdAt DESC LIMIT 1
MATCH (plan)-[:HAS_NODE]->(node)
RETURN node, [(node)-[link:REQUIRES|SUPPORTS|OPENS|BREAKS]->() | link] AS links
ORDER BY node.index
