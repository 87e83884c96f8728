"""`epigraph erase`."""

from typing import Annotated

import typer

from epigraph.cli.runtime import AsJson, Workspace, print_json, print_line, print_table, with_graph
from epigraph.curation.erasure.service import erase_learner


def erase(
    learner: Annotated[str, typer.Argument(help="The learner's id.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count, and delete nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    workspace: Workspace = "default",
    as_json: AsJson = False,
) -> None:
    """Erase a learner, and everything derived from them, for good."""
    if not (dry_run or yes):
        typer.confirm(f"Erase {learner!r} from {workspace}, with no undo?", abort=True, err=True)
    deleted = with_graph(workspace, lambda graph: erase_learner(graph, learner, dry_run=dry_run))
    if as_json:
        print_json({"deletedCount": sum(deleted.values()), "deleted": deleted})
    else:
        print_table(["Kind", "Count"], sorted(deleted.items()))
        print_line("Nothing was deleted." if dry_run else f"Erased {learner}.")
