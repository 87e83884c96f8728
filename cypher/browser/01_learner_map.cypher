// 01 A learner's map: passed and missed
// What they were asked about and all that it builds on, with the last three answers to each.
WITH 'demo' AS workspace, 'sam' AS learner
MATCH (:Learner {workspace: workspace, id: learner})-[:DID]->(answer:Pass|Miss)-[about:ABOUT]->(asked:Proposition)
WHERE NOT answer.retracted
WITH asked, answer, about ORDER BY answer.at DESC
WITH asked, collect([answer, about])[..3] AS answers, max(answer.at) AS lastAsked
ORDER BY lastAsked DESC LIMIT 12
MATCH (asked)-[:REQUIRES*0.. {curated: true}]->(proposition)
WITH DISTINCT asked, answers, proposition
WITH proposition, collect(CASE WHEN proposition = asked THEN answers END)[0] AS answers
RETURN proposition, answers, [(proposition)-[link:REQUIRES {curated: true}]->() | link] AS links
