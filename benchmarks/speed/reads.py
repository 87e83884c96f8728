"""Nested reads beside @neo4j/graphql, and with a second worker."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.harness import Client
from benchmarks.speed import peers, workload
from benchmarks.speed.bench import MIDDLE, Bench
from benchmarks.speed.figures import Sample, interleave, print_row
from benchmarks.speed.schools import CLASS
from benchmarks.speed.wire import Request, requests_a_second
from epigraph.core.paging import encode_cursor

_FIELDS = "id name statement"
_OUR_PARENT = f"{_FIELDS} prerequisites {{ nodes {{ {_FIELDS} }} }}"
_THEIR_PARENT = f"{_FIELDS} prerequisites {{ {_FIELDS} }}"

OUR_ONE = f"""query ($id: ID!) {{
  found: proposition(id: $id) {{ {_FIELDS} prerequisites {{ nodes {{ {_OUR_PARENT} }} }} }} }}"""
OUR_PAGE = f"""query ($after: String) {{
  found: propositions(first: 100, after: $after) {{ nodes {{ {_OUR_PARENT} }} }} }}"""
THEIR_ONE = f"""query ($workspace: String!, $id: String!) {{
  found: propositions(where: {{workspace: {{eq: $workspace}}, id: {{eq: $id}}}}) {{
    {_FIELDS} prerequisites {{ {_THEIR_PARENT} }} }} }}"""
THEIR_PAGE = f"""query ($workspace: String!, $id: String!) {{
  found: propositions(where: {{workspace: {{eq: $workspace}}, id: {{gt: $id}}}},
    sort: [{{workspace: ASC}}, {{id: ASC}}], limit: 100) {{ {_THEIR_PARENT} }} }}"""

_IDS = [workload.identifier(n) for n in random.Random(1).sample(range(MIDDLE - 101), 200)]
_CONNECTIONS, _SECONDS = 16, 1.5


def ones(api: Client) -> list[Request]:
    return [Request.of(api, OUR_ONE, id=id) for id in _IDS]


def pages(api: Client) -> list[Request]:
    return [Request.of(api, OUR_PAGE, after=encode_cursor((id,))) for id in _IDS]


def beside_peer(bench: Bench) -> None:
    api = bench.school(MIDDLE)
    secret = api.mutate("keyCreate", "secret", role="LEARNER", learnerId=CLASS[0])["secret"]
    with peers.neo4j_graphql(bench.peers, bench.service.environment) as port:
        for work, ours, document, target in (
            ("One proposition, two levels of prerequisites", ones, THEIR_ONE, 0.9),
            ("A page of 100 with their prerequisites", pages, THEIR_PAGE, 1.3),
        ):
            theirs = [Request.at(port, "-", document, workspace=api.workspace, id=i) for i in _IDS]
            sides = {"ours": ours(api), "scoped": ours(replace(api, key=secret)), "peer": theirs}
            for same in list(zip(*sides.values(), strict=True))[:20]:
                answers = {tuple(sorted(_flat(each.send()[1]["found"]))) for each in same}
                assert len(answers) == 1, "The servers give different answers."
            requests_a_second(theirs, _CONNECTIONS, 20)  # V8 takes a while to compile.
            rates = _rates(sides)
            print_row(work, rates["ours"], "@neo4j/graphql", rates["peer"], speed=target)
            print_row("… with a learner's key", rates["scoped"], "@neo4j/graphql", rates["peer"])


def with_two_workers(bench: Bench) -> None:
    api = bench.school(MIDDLE)
    with bench.with_workers(2) as service:
        for work, requests in (("one proposition", ones), ("a page of 100", pages)):
            rates = _rates({"one": requests(api), "two": requests(replace(api, service=service))})
            print_row(f"Two workers: {work}", rates["two"], "One worker", rates["one"])


def _rates(sides: dict[str, Sequence[Request]]) -> dict[str, Sample]:
    runs = {
        name: partial(requests_a_second, requests, _CONNECTIONS, _SECONDS)
        for name, requests in sides.items()
    }
    return interleave(runs, 7, warm_up=2, unit="/s")


def _flat(found: Any, path: str = "") -> Iterator[tuple[str, str, str]]:
    """Every object with its place, whichever server's shape the answer has."""
    for each in found if isinstance(found, list) else found.get("nodes", [found]):
        yield f"{path}/{each['id']}", each["name"], each["statement"]
        yield from _flat(each.get("prerequisites", []), f"{path}/{each['id']}")
