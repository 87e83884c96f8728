// 04 Who has shown which misconception
// Each learner's latest showing, whether or not they still hold it.
WITH 'demo' AS workspace
MATCH shown = (learner:Learner)-[:DID]->(event:Event {retracted: false})-[:ABOUT]->(misconception:Misconception {workspace: workspace})
WHERE event.kind = 'MISCONCEPTION_SHOWN'
WITH learner, misconception, shown, event ORDER BY event.at DESC
WITH learner, misconception, collect(shown)[0] AS latest, max(event.at) AS at
RETURN latest ORDER BY at DESC LIMIT 25
