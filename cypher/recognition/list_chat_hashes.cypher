// The hash of every record that a chat holds already.
MATCH (:Chat {workspace: $workspace, id: $chatId})-[:HOLDS]->(r:Recognition)
RETURN collect(r.traceHash)
