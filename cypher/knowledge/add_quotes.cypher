// Stores a chat's quotes and what each backs. Returns [quote, backed] for the pairs that are new.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
UNWIND $quotes AS row
MERGE (q:Quote {workspace: $workspace, id: row.quote.id})
WITH chat, row, q, q.text IS NULL AS fresh
CALL (chat, row, q, fresh) {
  WITH * WHERE fresh
  SET q += row.quote, q.at = datetime(row.quote.at)
  CREATE (chat)-[:HOLDS]->(q)
  WITH row, q
  MATCH (t:Turn {workspace: $workspace, id: row.turnId})
  CREATE (q)-[:IN_TURN]->(t)
}
UNWIND row.backs AS id
MATCH (backed:Proposition|Link {workspace: $workspace, id: id})
WHERE fresh OR NOT EXISTS { (q)-[:BACKS]->(backed) }
CREATE (q)-[:BACKS {workspace: $workspace, backed: id, millis: q.at.epochMillis}]->(backed)
RETURN collect([q.id, id])
