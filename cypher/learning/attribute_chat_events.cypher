// Says what a chat's events were about, where nothing has said so yet. Returns their learner each.
UNWIND $attributions AS row
MATCH (l:Learner)-[:DID]->(e:Event {workspace: $workspace, id: row.eventId})
WHERE NOT EXISTS { (e)-[:ABOUT]->() }
MATCH (p:Proposition {workspace: $workspace, id: row.propositionId})
CREATE (e)-[:ABOUT]->(p)
RETURN l.id
