// Records a migration as applied.
MERGE (m:Migration {id: $id}) ON CREATE SET m.workspace = '', m.name = $id, m.appliedAt = datetime()
