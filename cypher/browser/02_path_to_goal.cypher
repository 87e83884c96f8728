// 02 The path to a goal
// Down from the goal, stopping where the learner is practising or has mastered. With the last answer to each.
WITH 'demo' AS workspace, 'sam' AS learner, 'add-mixed' AS goal
MATCH (who:Learner {workspace: workspace, id: learner})
WITH workspace, goal, who, [(who)-[s:STANDS WHERE s.level IN ['PRACTISING', 'MASTERED']]->(p) | p] AS met
MATCH (:Proposition {workspace: workspace, id: goal}) ((above WHERE NOT above IN met)-[:REQUIRES {curated: true}]->())* (step)
WITH DISTINCT who, met, step
RETURN step,
  [(step)-[link:REQUIRES {curated: true}]->() WHERE NOT step IN met | link] AS links,
  COLLECT {
    MATCH (who)-[:DID]->(answer:Pass|Miss {retracted: false})-[about:ABOUT]->(step)
    RETURN [answer, about] ORDER BY answer.at DESC LIMIT 1
  } AS lastAnswer
