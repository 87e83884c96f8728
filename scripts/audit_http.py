"""Runs the graphql-http audit on a new server: `python -m scripts.audit_http NPM_PREFIX`."""

import asyncio
import os
import secrets
import sys
import tempfile
from pathlib import Path

from tests.support.neo4j_server import neo4j_for_tests
from tests.support.processes import server_process


async def audit(npm_prefix: Path, environment: dict[str, str]) -> int:
    script = Path(__file__).with_suffix(".cjs")
    modules = {"NODE_PATH": str(npm_prefix / "node_modules")}
    async with server_process(environment) as server:
        node = await asyncio.create_subprocess_exec(
            "node", script, f"{server.url}/graphql", env=environment | modules
        )
        return await node.wait()


if __name__ == "__main__":
    with neo4j_for_tests() as address, tempfile.TemporaryDirectory() as home:
        settings = {
            "NEO4J_URI": address.uri,
            "NEO4J_USERNAME": address.username,
            "NEO4J_PASSWORD": address.password,
            "NEO4J_DATABASE": address.database,
            "EPIGRAPH_HOME": home,
            "EPIGRAPH_API_KEY": secrets.token_hex(16),
            "EPIGRAPH_EXTRACT_CONCURRENCY": "0",
        }
        sys.exit(asyncio.run(audit(Path(sys.argv[1]).resolve(), os.environ | settings)))
