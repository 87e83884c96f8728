"""`epigraph demo`."""

from epigraph.cli.runtime import print_line, print_table, read_settings, run_on, running_neo4j
from epigraph.cli.serve import Host, Port, base_url, require_free_port, run_server
from epigraph.core.paging import PageRequest
from epigraph.db.database import Database, Graph
from epigraph.demo.lesson import LEARNER, demo_key, load_lesson
from epigraph.knowledge.evidence import page_evidence
from epigraph.knowledge.propositions import page_prerequisites, page_propositions
from epigraph.learning.ledger import page_events
from epigraph.llm.models import open_models

_ALL = PageRequest(100)


def demo(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Send a sample lesson through the pipeline, show what was learned, and serve it."""
    settings = read_settings()
    require_free_port(host, port)
    with running_neo4j(settings) as address:
        key = run_on(address, settings, _load_and_show)
        print_line(f"\nAPI      {base_url(host, port)}/graphql\nKey      {key}")
        if address.browser_url:
            print_line(f"Browser  {address.browser_url}")
            print_line(f"Login    {address.username} / {address.password} at {address.uri}")
        print_line("\nServing until Ctrl-C.")
        run_server(address, host, port)


async def _load_and_show(database: Database) -> str:
    async with open_models(database.settings) as models:
        graph = await load_lesson(database, models)
        proposer = models.name if models.configured else "the built-in rules (no model is set)"
    print_line(f"An invented lesson on adding fractions, read by {proposer}.\n")
    await _show(graph)
    return await demo_key(graph)


async def _show(graph: Graph) -> None:
    found = (await page_propositions(graph, _ALL)).items
    numbers = {each.id: str(number) for number, each in enumerate(found, 1)}
    requires = await page_prerequisites(graph, list(numbers), _ALL)
    quotes = await page_evidence(graph, list(numbers), _ALL)
    print_table(
        ("", "Kind", "Proposition", "Requires", "Quotes"),
        [
            (
                numbers[each.id],
                each.kind.lower(),
                each.statement,
                ", ".join(numbers[required.id] for required in requires[each.id].items),
                len(quotes[each.id].items),
            )
            for each in found
        ],
    )
    print_line("")
    print_table(
        ("Time", "What the learner showed", "About"),
        [
            (
                f"{each.at:%H:%M:%S}",
                each.kind,
                ", ".join(map(numbers.__getitem__, each.proposition_ids)),
            )
            for each in (await page_events(graph, [LEARNER], _ALL))[LEARNER].items
        ],
    )
