// Records a teacher's change beside an event and applies it. What it was about before is kept.
MATCH (e:Event {workspace: $workspace, id: $id})
WITH e, COUNT { (e)-[:AMENDED]->() } AS earlier
CREATE (e)-[:AMENDED]->(a:Amendment {workspace: $workspace, id: $amendmentId, index: earlier})
SET a += $amendment, a.name = $amendment.action, e.retracted = $retracted
WITH e, a WHERE $propositionIds IS NOT NULL
CALL (e, a) {
  MATCH (e)-[about:ABOUT]->(before)
  CREATE (a)-[:WAS_ABOUT]->(before)
  DELETE about
}
UNWIND $propositionIds AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
CREATE (e)-[:ABOUT]->(p)
