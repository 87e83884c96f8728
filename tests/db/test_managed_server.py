"""Starts are slow, so one folder is taken through its whole life."""

import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import neo4j
import pytest

from epigraph.cli.doctor import diagnose
from epigraph.core.errors import EpigraphError
from epigraph.db.managed import neo4j_address
from epigraph.db.managed.folder import Folder
from epigraph.db.managed.process import find_server, stop
from tests.support.neo4j_server import managed_settings

USER = """
import pathlib, sys
from epigraph.db.managed import neo4j_address
from epigraph.settings import Settings
with neo4j_address(Settings(NEO4J_URI=None, home=pathlib.Path(sys.argv[1]))):
    print("joined", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def settings(tmp_path):
    settings = managed_settings(tmp_path / "a home")
    yield settings
    if server := find_server(Folder.of(settings)):
        stop(server)


def ask(address, query):
    with neo4j.GraphDatabase.driver(address.uri, auth=("neo4j", address.password)) as driver:
        return driver.execute_query(query).records[0][0]


def test_a_server_is_shared_outlives_a_killed_user_and_survives_a_lost_password(settings):
    folder = Folder.of(settings)
    with ExitStack() as users, ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: users.enter_context(neo4j_address(settings)), range(2))
        assert first == second
        server = find_server(folder)
        ask(first, "CREATE (:Kept) RETURN 1")
        assert_private_with_browser(first, folder, server)
        assert "5.26" in {each.check: each.detail for each in diagnose(settings)}["Neo4j"]
        assert_wrong_password_is_explained(settings, folder)
        other = subprocess.Popen(
            [sys.executable, "-c", USER, settings.home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert other.stdout.readline().strip() == b"joined"

    assert find_server(folder) == server
    other.kill()
    other.communicate()
    with pytest.raises(KeyboardInterrupt), neo4j_address(settings):  # noqa: PT012
        assert find_server(folder) == server
        raise KeyboardInterrupt
    assert find_server(folder) is None
    assert "Stopped." in (folder.logs / "neo4j.log").read_text()

    folder.password_file.unlink()
    with suppress(BrokenPipeError), neo4j_address(settings, closed_before_the_end) as recovered:
        assert ask(recovered, "MATCH (kept:Kept) RETURN count(kept)") == 1
        with pytest.raises(neo4j.exceptions.AuthError):
            ask(first, "RETURN 1")
    assert find_server(folder) is None


def closed_before_the_end(step, done, total):
    """As with `make demo | tee`, where Ctrl-C ends the reader first."""
    if step == "Stopping Neo4j":
        raise BrokenPipeError


def assert_private_with_browser(address, folder, server):
    assert folder.password_file.stat().st_mode & 0o777 == 0o600
    assert address.password not in " ".join(server.cmdline())
    hosts = {each.laddr.ip for each in server.net_connections() if each.status == "LISTEN"}
    assert {host.removeprefix("::ffff:") for host in hosts} == {"127.0.0.1"}
    with urllib.request.urlopen(address.browser_url) as page:
        assert b"Neo4j Browser" in page.read()


def assert_wrong_password_is_explained(settings, folder):
    password = folder.password()
    folder.password_file.write_text("not the password")
    with pytest.raises(EpigraphError, match="delete that file"), neo4j_address(settings):
        pass
    folder.password_file.write_text(password)
