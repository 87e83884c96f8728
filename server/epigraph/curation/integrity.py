"""What Neo4j Community cannot enforce by constraint, checked after the fact."""

from epigraph.db.database import Graph, Transaction
from epigraph.db.statements import names_in

_PATIENCE_SECONDS = 3600


async def find_faults(graph: Graph) -> list[str]:
    """A sentence for each fault in the workspace; none when it is sound."""

    async def check(tx: Transaction) -> list[str]:
        return [fault for name in names_in("checks") for fault in await tx.run(name)]

    return await graph.write(check, seconds=_PATIENCE_SECONDS)
