"""A managed Neo4j in a temporary folder, so that the soak kills nothing but what it started."""

import httpx2
import pytest

from epigraph.db.managed.folder import Folder
from epigraph.db.managed.process import find_server, stop
from soak.site import Site


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=1, help="Decides the writes and the kills.")
    parser.addoption("--service-kills", type=int, default=48)
    parser.addoption("--neo4j-kills", type=int, default=4)
    parser.addoption("--first-port", type=int, default=18400, help="The first of four to use.")


@pytest.fixture
async def site(tmp_path, pytestconfig):
    limits = httpx2.Limits(keepalive_expiry=2)
    async with httpx2.AsyncClient(timeout=150, limits=limits, trust_env=False) as http:
        made = Site(tmp_path.resolve(), pytestconfig.getoption("first_port"), http)
        try:
            yield made
        finally:
            await made.close()
            if server := find_server(Folder(made.home / "neo4j")):
                stop(server)
