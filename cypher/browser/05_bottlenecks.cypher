// 05 Bottlenecks
// Where most learners struggle although nothing directly below troubles them, and what waits on it.
WITH 'demo' AS workspace
MATCH stuck = (learner:Learner {workspace: workspace})-[:STANDS {level: 'STRUGGLING'}]->(bottleneck:Proposition {curated: true})
WHERE (bottleneck)<-[:REQUIRES {curated: true}]-()
  AND NOT (bottleneck)-[:REQUIRES {curated: true}]->()<-[:STANDS {level: 'STRUGGLING'}]-(learner)
WITH bottleneck, collect(stuck) AS learners
ORDER BY size(learners) DESC, bottleneck.id LIMIT 3
RETURN bottleneck, size(learners) AS learnerCount, learners[..10] AS learners,
  [waits = ()-[:REQUIRES {curated: true}]->(bottleneck) | waits][..5] AS waiting
