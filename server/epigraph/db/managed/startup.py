"""Takes a folder from any state to a server that answers."""

import secrets
import time
from dataclasses import replace

import neo4j
import psutil
from neo4j import exceptions

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.db.database import Address
from epigraph.db.managed.download import ensure_downloaded
from epigraph.db.managed.folder import Folder, write_private
from epigraph.db.managed.java import find_java
from epigraph.db.managed.ports import choose_ports, spare_ports
from epigraph.db.managed.process import Launcher, is_alive, start_failure, stop
from epigraph.db.managed.progress import Progress
from epigraph.db.statements import statement
from epigraph.settings import Settings

_START_SECONDS = 300


def start(folder: Folder, settings: Settings, progress: Progress) -> psutil.Process:
    java = find_java()
    choose_ports(settings)  # A busy port is reported before the download, not after it.
    jars = ensure_downloaded(settings.cache, progress)
    launcher = Launcher(java, jars, folder, settings.neo4j_heap_mb)
    progress("Starting Neo4j", 0, None)
    if not (folder.has_login and folder.password()):
        _set_password(launcher, settings)
    folder.configure(settings, choose_ports(settings))
    return launcher.launch()


def await_ready(server: psutil.Process, folder: Folder) -> Address:
    address = folder.address()
    try:
        _run_when_ready(server, folder, address, "db/ping")
    except exceptions.ClientError as error:
        if ".Security." not in (error.code or ""):
            raise
        raise password_error(folder) from error
    return address


def password_error(folder: Folder) -> EpigraphError:
    message = (
        f"{folder.password_file} does not hold the managed Neo4j's password. Stop Epigraph and "
        "delete that file: the next start sets a new password and keeps the data."
    )
    return EpigraphError(ErrorCode.UNAVAILABLE, message)


def _set_password(launcher: Launcher, settings: Settings) -> None:
    """The file is written last, so an interrupted attempt is simply made again."""
    folder, password = launcher.folder, secrets.token_hex(16)
    folder.configure(settings, spare_ports(), recovering=True)
    if folder.has_login:
        # Neo4j's way to recover a password: a brief run with no login, here on a random port.
        server = launcher.launch()
        try:
            system = replace(folder.address(), database="system")
            _run_when_ready(server, folder, system, "db/set_password", password=password)
        finally:
            stop(server)
    else:
        launcher.set_initial_password(password)
    write_private(folder.password_file, password + "\n")


def _run_when_ready(
    server: psutil.Process, folder: Folder, address: Address, name: str, **parameters: str
) -> None:
    deadline = time.monotonic() + _START_SECONDS
    auth = (address.username, address.password) if address.password else None
    with neo4j.GraphDatabase.driver(
        address.uri, auth=auth, connection_timeout=3, telemetry_disabled=True
    ) as driver:
        while is_alive(server) and time.monotonic() < deadline:
            try:
                with driver.session(database=address.database) as session:
                    session.run(statement(name), parameters).consume()
                return
            except (exceptions.DriverError, exceptions.TransientError):
                time.sleep(0.1)
    raise start_failure(folder)
