"""Neo4j Community as a child process, for when no `NEO4J_URI` is set."""

from epigraph.db.managed.progress import Progress, silent
from epigraph.db.managed.sharing import neo4j_address

__all__ = ["Progress", "neo4j_address", "silent"]
