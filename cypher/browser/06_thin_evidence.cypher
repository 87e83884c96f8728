// 06 Thin evidence
// Claims that nobody has approved and that rest on one chat, with their quotes and links.
WITH 'demo' AS workspace
MATCH (claim:Proposition {workspace: workspace, curated: false})
MATCH backing = (:Learner)-[:HAD]->(chat:Chat)-[:HOLDS]->(:Quote)-[:BACKS]->(claim)
WITH claim, collect(backing) AS quotes, count(DISTINCT chat) AS chats
WHERE chats = 1
RETURN claim, quotes[..2] AS quotes,
  [link = (claim)-[:REQUIRES|SUPPORTS|OPENS|BREAKS]-() | link][..3] AS links
ORDER BY size(quotes), claim.id LIMIT 6
