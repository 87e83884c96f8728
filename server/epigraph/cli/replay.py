"""`epigraph replay`."""

import typer

from epigraph.cli.runtime import AsJson, Workspace, print_json, print_line, print_table, with_graph
from epigraph.recognition.replay import replay_all


def replay(workspace: Workspace = "default", as_json: AsJson = False) -> None:
    """Run a workspace's recognitions again, and report any whose record differs."""
    report = with_graph(workspace, replay_all)
    if as_json:
        print_json(report)
    else:
        metrics = report.metrics
        print_table(
            [f"{metrics.name} v{metrics.version}", "count"],
            [
                ("replayed", metrics.replayed),
                ("admitted", metrics.admitted),
                *((f"refused: {kind}", count) for kind, count in metrics.refused.items()),
                ("changed", metrics.changed),
            ],
        )
        for each in report.differences:
            print_line(f"{each.id} differs in: {', '.join(each.fields)}.")
    if report.differences:
        raise typer.Exit(1)
