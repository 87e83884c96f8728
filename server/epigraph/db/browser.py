"""Neo4j Browser: where it is served, and the kit in cypher/browser/ as files that it can load."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit
from zipfile import ZipFile

from neo4j.exceptions import ClientError

from epigraph.db.database import Address, Database
from epigraph.db.statements import ROOT

STYLE = ROOT / "browser" / "epigraph.grass"
_HOSTED = "https://browser.neo4j.io/"


class Kit(NamedTuple):
    style: Path
    queries: Path


def starter_queries(**values: str) -> dict[str, str]:
    """By file name. Each begins `WITH 'demo' AS workspace, ...`, and `values` replace those."""

    def filled(choice: re.Match[str]) -> str:
        name = choice[1]
        return f"{_literal(values[name])} AS {name}" if name in values else choice[0]

    return {
        path.name: re.sub(r"'[\w-]+' AS (\w+)", filled, path.read_text(encoding="utf-8"))
        for path in sorted(STYLE.parent.glob("*.cypher"))
    }


def _literal(text: str) -> str:
    """A saved query has no parameters, so here alone a value is written into Cypher."""
    escaped = text.replace("\\", "\\u005C\\u005C").replace("'", "\\'")
    return f"'{escaped}'"


def write_kit(folder: Path, *, workspace: str, learner: str, goal: str) -> Kit:
    """Browser takes a dropped .grass file as its style, and a dropped .zip as favourites."""
    folder.mkdir(parents=True, exist_ok=True)
    kit = Kit(folder / STYLE.name, folder / "epigraph-queries.zip")
    kit.style.write_bytes(STYLE.read_bytes())
    with ZipFile(kit.queries, "w") as archive:
        for name, query in starter_queries(workspace=workspace, learner=learner, goal=goal).items():
            archive.writestr(f"Epigraph {workspace}/{name}", query)
    return kit


async def browser_url(database: Database, address: Address) -> str:
    """The server's own Browser, or Neo4j's hosted one where it serves none, as on Aura."""
    if address.browser_url:
        return address.browser_url
    try:
        advertised = await database.system.one("db/get_http_address")
    except ClientError:  # Not every login may read settings.
        advertised = None
    if not advertised:
        return f"{_HOSTED}?{urlencode({'connectURL': address.uri})}"
    host, _, port = advertised.rpartition(":")
    # A server that was told no name says localhost. That is right only for a container, whose
    # bare name means nothing outside its network.
    reached_at = urlsplit(address.uri).hostname or ""
    if host in ("", "localhost"):
        host = reached_at if "." in reached_at else "localhost"
    return f"http://{host}:{port}/browser/"
