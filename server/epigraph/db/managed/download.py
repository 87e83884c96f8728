"""Fetches the server's jars.

They are pinned in `jars.lock`, so nothing is resolved: all are fetched at once and checked.
"""

import hashlib
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.db.managed.locks import exclusively
from epigraph.db.managed.progress import Progress

_CONNECTIONS = 8


@dataclass(frozen=True)
class Jar:
    coordinates: str
    """`group:artifact:version`, then `:classifier` if it has one."""
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.coordinates.replace(":", "-") + ".jar"

    def matches(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        except FileNotFoundError:
            return False


def pinned_jars() -> list[Jar]:
    lines = files(__package__).joinpath("jars.lock").read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(coordinates, int(size), sha256) for coordinates, size, sha256 in rows]


def jars_folder(cache: Path, jars: Sequence[Jar]) -> Path:
    """Named by its contents, so that two releases of Epigraph never mix their jars."""
    digest = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()
    return cache.resolve() / f"neo4j-{digest[:12]}"


def missing_jars(cache: Path, jars: Sequence[Jar]) -> list[Jar]:
    """Those that are absent or damaged."""
    folder = jars_folder(cache, jars)
    return [jar for jar in jars if not jar.matches(folder / jar.name)]


def ensure_downloaded(
    cache: Path, progress: Progress, jars: Sequence[Jar] = (), repository: str | None = None
) -> Path:
    """The folder of the jars: by default the pinned ones, from Maven Central."""
    jars = jars or pinned_jars()
    folder = jars_folder(cache, jars)
    if not missing_jars(cache, jars):
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    with exclusively(cache / "download.lock", progress, "Waiting for another download of Neo4j"):
        missing = sorted(missing_jars(cache, jars), key=lambda jar: -jar.size)
        total = sum(jar.size for jar in jars)
        done = total - sum(jar.size for jar in missing)
        partial = folder / "partial"
        shutil.rmtree(partial, ignore_errors=True)
        pool = ThreadPoolExecutor(_CONNECTIONS)
        try:
            progress("Downloading Neo4j", done, total)
            fetches = {pool.submit(_fetch, jar, partial, repository): jar for jar in missing}
            for fetch in as_completed(fetches):
                fetch.result()
                done += fetches[fetch].size
                progress("Downloading Neo4j", done, total)
        finally:
            pool.shutdown(cancel_futures=True)
            shutil.rmtree(partial, ignore_errors=True)
    return folder


def _fetch(jar: Jar, partial: Path, repository: str | None) -> None:
    """Moves the jar from `partial` up to its parent only once it is whole."""
    # Imported here because only the first start needs it.
    from jgo.constants import MAVEN_CENTRAL_URL
    from jgo.maven import MavenContext

    group, artifact, version, *classifier = jar.coordinates.split(":")
    maven = MavenContext(
        repo_cache=partial,
        local_repos=[],
        remote_repos={"central": repository or MAVEN_CENTRAL_URL},
    )
    try:
        path = maven.project(group, artifact).at_version(version).artifact(*classifier).resolve()
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or "no complete answer"
        raise _failure(jar, cause) from error
    if not jar.matches(path):
        raise _failure(jar, "wrong checksum")
    path.replace(partial.parent / jar.name)


def _failure(jar: Jar, cause: str) -> EpigraphError:
    message = (
        f"Could not download Neo4j ({jar.coordinates}: {cause}). Check the connection and the "
        "free disk space, then try again: the download resumes."
    )
    return EpigraphError(ErrorCode.UNAVAILABLE, message)
