"""One server for each data folder: the first user starts it and the last one stops it."""

import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import psutil
from filelock import FileLock

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.db.database import Address
from epigraph.db.managed.folder import Folder
from epigraph.db.managed.locks import exclusively, is_held
from epigraph.db.managed.process import find_server, stop
from epigraph.db.managed.progress import Progress, silent
from epigraph.db.managed.startup import await_ready, password_error, start
from epigraph.settings import Settings


@contextmanager
def neo4j_address(settings: Settings, progress: Progress = silent) -> Iterator[Address]:
    """`NEO4J_URI` if it is set. Otherwise the managed server, which runs until the block ends."""
    if address := configured_address(settings):
        yield address
        return
    folder = Folder.of(settings)
    with ExitStack() as leaving:
        try:
            folder.create()
            with _turn(folder, progress):
                leaving.callback(_stop_if_unused, folder, progress)
                address = _join_or_start(folder, settings, progress)
                # A user is a held lock, so one that is killed stops counting at once.
                leaving.enter_context(FileLock(folder.users / uuid.uuid4().hex, thread_local=False))
        except OSError as error:
            message = (
                f"Cannot use {error.filename or folder.path}: {error.strerror or error}. "
                "Set EPIGRAPH_HOME and EPIGRAPH_CACHE to folders that you can write to."
            )
            raise EpigraphError(ErrorCode.UNAVAILABLE, message) from error
        yield address


def is_in_use(settings: Settings) -> bool:
    """Whether some command is keeping the managed server running."""
    users = Folder.of(settings).users
    return users.is_dir() and any(is_held(user) for user in users.iterdir())


def configured_address(settings: Settings) -> Address | None:
    if not settings.neo4j_uri:
        return None
    password = settings.neo4j_password.get_secret_value()
    return Address(settings.neo4j_uri, settings.neo4j_username, password, settings.neo4j_database)


def revive(folder: Folder, settings: Settings) -> psutil.Process:
    """For a user whose server has died. Of several who ask, one starts it and the rest find it."""
    with _turn(folder, silent):
        return find_server(folder) or start(folder, settings, silent)


def _join_or_start(folder: Folder, settings: Settings, progress: Progress) -> Address:
    server = find_server(folder)
    if server and not folder.password():
        if _has_users(folder):
            raise password_error(folder)
        stop(server)
        server = None
    return await_ready(server or start(folder, settings, progress), folder)


def _stop_if_unused(folder: Folder, progress: Progress) -> None:
    with _turn(folder, progress):
        if not _has_users(folder) and (server := find_server(folder)):
            try:
                progress("Stopping Neo4j", 0, None)
            finally:  # The terminal or pipe that shows progress may have gone.
                stop(server)


def _has_users(folder: Folder) -> bool:
    for user in list(folder.users.iterdir()):
        if is_held(user):
            return True
        user.unlink(missing_ok=True)
    return False


def _turn(folder: Folder, progress: Progress) -> AbstractContextManager[None]:
    waiting = "Waiting for another command that is starting or stopping Neo4j"
    return exclusively(folder.path / "control.lock", progress, waiting)
