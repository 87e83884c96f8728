"""Starting the peers, which `make bench` installs in a folder of their own."""

import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def neo4j_graphql(folder: Path, environment: Mapping[str, str]) -> Iterator[int]:
    """Its port."""
    script = Path(__file__).with_name("neo4j_graphql.cjs")
    own = {"NODE_PATH": str(folder.resolve() / "node_modules"), "NODE_ENV": "production"}
    with _running(["node", str(script)], {**environment, **own}) as process:
        yield int(_next_line(process))


class Graphiti:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self.model_calls: list[int] = []

    def add_lesson(self, size: int) -> float:
        """The milliseconds that `add_episode` took, in a graph of that size."""
        print(size, file=self._process.stdin, flush=True)
        milliseconds, calls = _next_line(self._process).split()
        self.model_calls.append(int(calls))
        return float(milliseconds)


@contextmanager
def graphiti(folder: Path, environment: Mapping[str, str]) -> Iterator[Graphiti]:
    line = [str(folder / "graphiti/bin/python"), "-m", f"{__name__}.graphiti_worker"]
    # It would otherwise report to its makers, and read any `.env` that it finds.
    own = {"GRAPHITI_TELEMETRY_ENABLED": "false", "PYTHON_DOTENV_DISABLED": "1"}
    with _running(line, {**environment, **own}) as process:
        yield Graphiti(process)


@contextmanager
def _running(line: list[str], environment: Mapping[str, str]) -> Iterator[subprocess.Popen[str]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(line, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def _next_line(process: subprocess.Popen[str]) -> str:
    if process.stdout and (line := process.stdout.readline()):
        return line
    raise SystemExit("A peer stopped. `make bench` installs them.")
