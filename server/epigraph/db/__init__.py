"""Neo4j: the driver, the statements, migrations and the managed server."""
