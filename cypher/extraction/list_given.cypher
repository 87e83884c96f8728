// The propositions that a chat gave most recently, latest first.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})-[:HOLDS]->(q:Quote)-[:BACKS]->(p:Proposition)
WITH p, max(coalesce(q.turnIndex, -1)) AS latest ORDER BY latest DESC, p.id LIMIT $limit
RETURN collect(p {.*})
