"""Starts the managed server again if it dies while Epigraph is serving."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from epigraph.core.errors import EpigraphError
from epigraph.db.database import Address
from epigraph.db.managed.folder import Folder
from epigraph.db.managed.process import find_server, is_alive
from epigraph.db.managed.sharing import revive
from epigraph.settings import Settings

_LOOK_SECONDS = 1

logger = logging.getLogger(__name__)


@contextmanager
def kept_running(address: Address, settings: Settings) -> Iterator[None]:
    """Leaves alone a Neo4j that `NEO4J_URI` names."""
    if not address.browser_url:
        yield
        return
    # The drivers that are open know no other address.
    ports = {
        "bolt_port": urlsplit(address.uri).port,
        "browser_port": urlsplit(address.browser_url).port,
    }
    leaving = threading.Event()
    watcher = threading.Thread(target=_watch, args=(settings.model_copy(update=ports), leaving))
    watcher.start()
    try:
        yield
    finally:
        leaving.set()
        watcher.join()


def _watch(settings: Settings, leaving: threading.Event) -> None:
    folder = Folder.of(settings)
    server = find_server(folder)
    while not leaving.wait(_LOOK_SECONDS):
        if server and is_alive(server):
            continue
        logger.warning("Neo4j has stopped, so it is started again. Its logs are in %s", folder.logs)
        try:
            server = revive(folder, settings)
        except (EpigraphError, OSError) as error:
            logger.error("Neo4j did not start again: %s", error)
