// Held while one process migrates, and released if it dies.
MERGE (n:MigrationLock {id: 'lock'}) SET n.workspace = '', n.name = 'Migration lock'
