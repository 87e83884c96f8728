// 08 A reasoning graph
// The latest about the learner that is not a plan. Follow the arrows from the conclusion to what it cites.
WITH 'demo' AS workspace, 'sam' AS learner
MATCH (:Learner {workspace: workspace, id: learner})-[:HAD]->(graph:ReasoningGraph)
WHERE NOT (graph)-[:HAS_NODE]->(:Peak|Valley)
WITH graph ORDER BY graph.createdAt DESC LIMIT 1
MATCH (graph)-[:HAS_NODE]->(node)
RETURN node, [(node)-[link:REQUIRES|SUPPORTS|OPENS|BREAKS]->() | link] AS links
ORDER BY node.index
