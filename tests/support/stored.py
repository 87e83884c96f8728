"""A look straight into Neo4j, for what the API does not show."""

import json


class Stored:
    def __init__(self, database, workspace):
        self.database, self.workspace = database, workspace

    async def run(self, query, /, **parameters):
        """The first column of each row. `$workspace` is filled in."""
        async with self.database.session() as session:
            result = await session.run(query, workspace=self.workspace, **parameters)
            return [record[0] async for record in result]

    async def count(self, label):
        (count,) = await self.run(f"MATCH (n:{label} {{workspace: $workspace}}) RETURN count(n)")
        return count

    async def snapshot(self):
        """Every node and relationship but the counters, to show that nothing was written."""
        rows = []
        for label in await self.run("CALL db.labels()"):
            if label not in ("Workspace", "Spending"):
                rows += await self.run(
                    f"MATCH (n:`{label}` {{workspace: $workspace}}) WHERE n.id IS NOT NULL"
                    " RETURN [properties(n), COLLECT { MATCH (n)-[r]->(m)"
                    " RETURN [type(r), m.id, properties(r)] ORDER BY type(r), m.id }]"
                )
        return sorted(json.dumps(row, sort_keys=True, default=str) for row in rows)
