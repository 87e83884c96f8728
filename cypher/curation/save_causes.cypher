// Notes that the latest transition of each of these propositions followed from a unification.
MATCH (a:Absorbed {workspace: $workspace, id: $id})
UNWIND $movedIds AS id
MATCH (p:Proposition {workspace: $workspace, id: id})-[:MOVED]->(t)
WHERE t.index = COUNT { (p)-[:MOVED]->() } - 1
CREATE (a)-[:CAUSED]->(t)
