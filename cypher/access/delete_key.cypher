// Revokes a key.
MATCH (k:Key {workspace: $workspace, id: $id}) DETACH DELETE k
