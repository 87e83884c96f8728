// 03 A misconception, its quotes and its correction
// The one that most learners have shown: who said what, and the truth that breaks it.
WITH 'demo' AS workspace
MATCH (misconception:Misconception {workspace: workspace})<-[:ABOUT]-(:Event {retracted: false})<-[:DID]-(learner)
WITH misconception, count(DISTINCT learner) AS learners
ORDER BY learners DESC, misconception.id LIMIT 1
RETURN misconception,
  COLLECT {
    MATCH said = (:Learner)-[:HAD]->(:Chat)-[:HOLDS]->(:Quote {byLearner: true})-[:BACKS]->(misconception)
    RETURN said LIMIT 6
  } AS quotes,
  COLLECT { MATCH broken = (:Proposition)-[:BREAKS]->(misconception) RETURN broken LIMIT 3 } AS corrections,
  COLLECT {
    MATCH (truth:Proposition)-[:BREAKS]->(misconception)
    MATCH (:Turn {speaker: 'TUTOR'})<-[:IN_TURN]-(quote)-[backs:BACKS]->(truth)
    RETURN [quote, backs, truth] LIMIT 1
  } AS tutorsWords
