"""Finds, launches and stops the Java process of one folder."""

import os
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.db.managed.folder import Folder, write_private
from epigraph.db.managed.java import Java

_SERVER = "org.neo4j.server.CommunityEntryPoint"
_ADMIN = "org.neo4j.server.startup.Neo4jAdminCommand"
_STOP_SECONDS = 120


@dataclass(frozen=True)
class Launcher:
    java: Java
    jars: Path
    folder: Folder
    heap_mb: int

    def launch(self) -> psutil.Process:
        server = self._java(_SERVER, *_own_arguments(self.folder))
        return psutil.Process(server.pid)

    def set_initial_password(self, password: str) -> None:
        # Java reads @file as further arguments, which keeps the password out of `ps`.
        arguments = self.folder.path / "admin-arguments"
        write_private(arguments, f"{_ADMIN} dbms set-initial-password {password}\n")
        try:
            if self._java(f"@{arguments.name}").wait() != 0:
                raise start_failure(self.folder)
        finally:
            arguments.unlink()

    def _java(self, *arguments: str) -> subprocess.Popen[bytes]:
        home = self.folder.path
        with _output(self.folder).open("wb") as output:
            return subprocess.Popen(
                [self.java.path, f"-Xmx{self.heap_mb}m", "-cp", str(self.jars / "*"), *arguments],
                cwd=home,
                env=os.environ | {"NEO4J_HOME": str(home), "NEO4J_CONF": str(home / "conf")},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                # Ctrl-C in this terminal must not stop a server that other commands still use.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )


def find_server(folder: Folder) -> psutil.Process | None:
    """Known by its command line: a recorded id could be stale, or missing after a crash."""
    own = [_SERVER, *_own_arguments(folder)]
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cmdline()[-len(own) :] == own:
                return process
    return None


def is_alive(server: psutil.Process) -> bool:
    try:
        server.wait(timeout=0)
    except psutil.TimeoutExpired:
        # In a container with no init process, nobody collects an orphan that has ended.
        with suppress(psutil.NoSuchProcess):
            return server.status() != psutil.STATUS_ZOMBIE or server.num_threads() > 1
    return False


def stop(server: psutil.Process) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    with suppress(psutil.NoSuchProcess):
        server.terminate()
        while is_alive(server):
            if time.monotonic() > deadline:
                server.kill()  # Neo4j replays its transaction log at the next start.
                return
            time.sleep(0.05)


def start_failure(folder: Folder) -> EpigraphError:
    paths = (_output(folder), folder.logs / "neo4j.log")
    said = "".join(path.read_text("utf-8", "replace")[-8000:] for path in paths if path.exists())
    if "Address already in use" in said:
        cause = "another program took its port. Try again"
    elif "heap" in said.lower() or "memory configuration" in said:
        cause = "check EPIGRAPH_NEO4J_HEAP_MB and EPIGRAPH_NEO4J_PAGE_CACHE_MB"
    else:
        cause = "correct what it reports and try again"
    message = f"Neo4j did not start: {cause}. Its logs are in {folder.logs}."
    return EpigraphError(ErrorCode.UNAVAILABLE, message)


def _own_arguments(folder: Folder) -> list[str]:
    return [f"--home-dir={folder.path}", f"--config-dir={folder.config_file.parent}"]


def _output(folder: Folder) -> Path:
    return folder.logs / "console.log"
