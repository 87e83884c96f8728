"""What benchmarks share: a real server, a throwaway workspace and a small GraphQL client.

    with serving() as service:
        api = service.new_workspace()
        api.mutate("chatSave", "chat { id }", id="a", learnerId="sam", content="Student: Hi")

The server uses `NEO4J_URI` if it is set, and leaves its workspaces there. Otherwise it runs a
managed Neo4j in a temporary folder.
"""

import os
import platform
import secrets
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any

import httpx2
import psutil

_EPIGRAPH = (sys.executable, "-m", "epigraph")
_START_SECONDS = 600
_NO_MODEL = dict.fromkeys(("EPIGRAPH_MODEL", "EPIGRAPH_AUDITOR_MODEL", "GEMINI_API_KEY"), "")
_MUTATION_ARGUMENTS = """{ __type(name: "Mutation") { fields { name args { name
    type { kind name ofType { kind name ofType { kind name ofType { kind name } } } } } } } }"""


class Refused(Exception):
    """The API answered with errors."""


@dataclass(frozen=True)
class Client:
    """One key's view of the API. Threads may share it."""

    service: "Service"
    key: str
    workspace: str

    def query(self, document: str, **variables: Any) -> Any:
        """The `data` of any operation."""
        response = self.service.http.post(
            "/graphql",
            json={"query": document, "variables": variables},
            headers={"Authorization": f"Bearer {self.key}"},
        )
        if not response.is_success or (body := response.json()).get("errors"):
            raise Refused(f"HTTP {response.status_code}: {response.text[:2000]}")
        return body["data"]

    def attempt(self, mutation: str, selection: str = "", /, **arguments: Any) -> Any:
        """A mutation's payload, `errors` included. Argument types come from the schema."""
        types = self.service.argument_types[mutation]
        declared = ", ".join(f"${name}: {types[name]}" for name in arguments)
        passed = ", ".join(f"{name}: ${name}" for name in arguments)
        head = f"({declared}) {{ {mutation}({passed})" if arguments else f"{{ {mutation}"
        fields = f"{selection} errors {{ code message path rule }}"
        return self.query(f"mutation {head} {{ {fields} }} }}", **arguments)[mutation]

    def mutate(self, mutation: str, selection: str = "", /, **arguments: Any) -> Any:
        """The payload of a mutation that must succeed."""
        payload = self.attempt(mutation, selection, **arguments)
        if payload["errors"]:
            raise Refused(f"{mutation}: {payload['errors']}")
        return payload

    def nodes(self, document: str, *path: str, **variables: Any) -> Iterator[Any]:
        """Every node of the connection at `path`, which takes `$after` and selects `pageInfo`."""
        after = None
        while True:
            connection = self.query(document, after=after, **variables)
            for step in path:
                connection = connection[step]
            yield from connection["nodes"]
            if not connection["pageInfo"]["hasNextPage"]:
                return
            after = connection["pageInfo"]["endCursor"]


class Service:
    def __init__(self, http: httpx2.Client, environment: Mapping[str, str], pid: int) -> None:
        self.http, self.environment, self.pid = http, environment, pid
        self.root = Client(self, environment["EPIGRAPH_API_KEY"], "default")
        self.argument_types = {
            field["name"]: {each["name"]: _written(each["type"]) for each in field["args"]}
            for field in self.root.query(_MUTATION_ARGUMENTS)["__type"]["fields"]
        }

    def new_workspace(self) -> Client:
        id = f"benchmark-{secrets.token_hex(6)}"
        return Client(self, self.root.mutate("workspaceCreate", "secret", id=id)["secret"], id)

    def command(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Runs `epigraph ARGUMENTS` on the server's database."""
        line = [*_EPIGRAPH, *arguments]
        return subprocess.run(line, env=self.environment, capture_output=True, text=True)


@contextmanager
def serving(
    *, workers: int = 1, log: IO[bytes] | None = None, **variables: str
) -> Iterator[Service]:
    """`epigraph serve` on loopback. It has no model unless `variables` name one."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with (
        tempfile.TemporaryDirectory(prefix="epigraph-benchmark-") as home,
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=600, trust_env=False) as http,
    ):
        own = {"EPIGRAPH_HOME": home, "EPIGRAPH_API_KEY": secrets.token_hex(32)}
        own["EPIGRAPH_EXTRACT_WORKSPACE_PREFIX"] = "benchmark-"
        own["EPIGRAPH_LOG_LEVEL"] = "warning"
        environment = os.environ | _NO_MODEL | own | variables
        line = [*_EPIGRAPH, "serve", "--port", str(port), "--workers", str(workers)]
        server = subprocess.Popen(line, env=environment, stdout=subprocess.DEVNULL, stderr=log)
        try:
            _await_ready(server, http)
            yield Service(http, environment, server.pid)
        finally:
            server.terminate()
            server.wait()


@contextmanager
def timed(seconds: list[float]) -> Iterator[None]:
    """Appends how long the block took."""
    start = time.perf_counter()
    yield
    seconds.append(time.perf_counter() - start)


def latency(seconds: Sequence[float]) -> str:
    slow = sorted(seconds)[int(len(seconds) * 0.95)]
    median = statistics.median(seconds)
    return f"median {median * 1000:,.0f} ms, 95th percentile {slow * 1000:,.0f} ms"


def hardware() -> str:
    cores, memory = os.cpu_count(), psutil.virtual_memory().total / 2**30
    return (
        f"{cores} cores ({platform.machine()}), {memory:.0f} GB, "
        f"load {psutil.getloadavg()[0]:.1f}, Python {platform.python_version()}"
    )


def _await_ready(server: subprocess.Popen[bytes], http: httpx2.Client) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if http.get("/readyz").is_success:
                return
        time.sleep(0.1)
    raise SystemExit("The server did not start. Run: epigraph doctor")


def _written(type: Mapping[str, Any]) -> str:
    if type["kind"] == "NON_NULL":
        return f"{_written(type['ofType'])}!"
    return f"[{_written(type['ofType'])}]" if type["kind"] == "LIST" else str(type["name"])
