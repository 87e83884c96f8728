"""`epigraph browser`."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from epigraph.access.workspaces import list_workspaces, open_workspace
from epigraph.cli.runtime import (
    AsJson,
    Workspace,
    out,
    print_json,
    print_line,
    read_settings,
    run_on,
    running_neo4j,
)
from epigraph.db.browser import browser_url, write_kit
from epigraph.db.database import Database
from epigraph.db.managed.sharing import is_in_use
from epigraph.demo.story import GOAL, LEARNER, WORKSPACE

_STEPS = """
To load the kit, sign in, then:
1. Drag these two files onto the page, one at a time.
     {kit.style}
     {kit.queries}
2. Run this, so that Browser draws only what a query returns.
     :config autoComplete: false
3. Open Favorites (the star), then "Epigraph {workspace}", and run a query.

This login can read and change every workspace, unless Neo4j's own roles narrow it."""


def browser(
    workspace: Workspace = WORKSPACE,
    learner: Annotated[str, typer.Option(help="The learner whom the queries show.")] = LEARNER,
    goal: Annotated[str, typer.Option(help="The proposition that the path leads to.")] = GOAL,
    folder: Annotated[
        Path | None, typer.Option(help="Where to write the kit; by default in the data folder.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print Neo4j Browser's address and login, and write its style sheet and starter queries."""
    settings = read_settings()
    outlives_us = bool(settings.neo4j_uri) or is_in_use(settings)
    with running_neo4j(settings) as address:

        async def look(database: Database) -> tuple[str, bool]:
            if workspace != WORKSPACE:
                await open_workspace(database, workspace)
            loaded = workspace in await list_workspaces(database)
            return await browser_url(database, address), loaded

        url, loaded = run_on(address, settings, look)
        folder = (folder or settings.home / "browser").resolve()
        kit = write_kit(folder, workspace=workspace, learner=learner, goal=goal)
        # A password that the user chose is not ours to print.
        password = None if settings.neo4j_uri else address.password
        if as_json:
            login = {"uri": address.uri, "username": address.username, "password": password}
            print_json({"url": url, "running": outlives_us} | login | kit._asdict())
            return
        print_line(f"Browser  {url}")
        print_line(f"Connect  {address.uri}")
        print_line(f"Login    {address.username} / {password or 'the password in NEO4J_PASSWORD'}")
        print_line(_STEPS.format(kit=kit, workspace=workspace))
        if not loaded:
            print_line("The sample class is not loaded. Run `epigraph demo`, or pass --workspace.")
        if not outlives_us:
            _keep_running()


def _keep_running() -> None:
    """The managed Neo4j stops with its last user. A script is told so, and never left waiting."""
    if not out.is_terminal:
        print_line("\nNeo4j stops with this command. `epigraph serve` keeps it running.")
        return
    print_line("\nNeo4j runs until Ctrl-C.")
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(3600)
