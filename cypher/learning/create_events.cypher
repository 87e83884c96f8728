// Appends events to the ledger.
UNWIND $events AS row
MATCH (l:Learner {workspace: $workspace, id: row.learnerId})
CREATE (l)-[:DID]->(e:Event {workspace: $workspace, retracted: false, name: row.event.kind})
SET e += row.event
WITH row, e
CALL (row, e) {
  UNWIND row.propositionIds AS id
  MATCH (p:Proposition {workspace: $workspace, id: id})
  CREATE (e)-[:ABOUT]->(p)
}
CALL (row, e) {
  MATCH (chat:Chat {workspace: $workspace, id: row.chatId})
  CREATE (e)-[:FROM_CHAT]->(chat)
}
