// Each event's amendments, oldest first.
UNWIND $ids AS id
MATCH (:Event {workspace: $workspace, id: id})-[:AMENDED]->(a)
WITH id, a ORDER BY a.index
WITH id, collect(a {.*, at: toString(a.at)}) AS amendments
RETURN collect([id, amendments])
