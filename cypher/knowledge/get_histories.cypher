// Each proposition's transitions, oldest first.
UNWIND $ids AS id
MATCH (:Proposition {workspace: $workspace, id: id})-[:MOVED]->(t:Transition)
WITH id, t ORDER BY t.index
WITH id, collect(t {.*, at: toString(t.at)}) AS history
RETURN collect([id, history])
