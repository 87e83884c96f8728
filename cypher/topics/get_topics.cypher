// Topics by id.
UNWIND $ids AS id
MATCH (t:Topic {workspace: $workspace, id: id})
RETURN collect(t {.*})
