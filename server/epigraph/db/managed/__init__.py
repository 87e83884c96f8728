"""Neo4j Community as a child process, for when no `NEO4J_URI` is set."""

from epigraph.db.managed.progress import Progress, silent
from epigraph.db.managed.sharing import neo4j_address
from epigraph.db.managed.watchdog import kept_running

__all__ = ["Progress", "kept_running", "neo4j_address", "silent"]
