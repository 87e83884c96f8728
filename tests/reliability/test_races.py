"""Opposite writes at two servers: no cycle, no lost update, and no deadlock for a caller."""

import asyncio

import pytest

from epigraph.curation.integrity import find_faults
from tests.knowledge.builders import edge, items, save
from tests.support.findings import teach
from tests.support.learning import attempt, record

CLAIMS = [f"Bag {n} holds {n + 2} marbles." for n in range(20)]
IDS = [f"p{n}" for n in range(20)]


@pytest.fixture
async def sides(api, api_with, graph):
    """Each of four clients with its direction, and a sound graph afterwards."""
    other = await api_with()
    yield list(enumerate([(api, 1), (other, -1), (other, 1), (api, -1)]))
    assert await find_faults(graph) == []


async def test_of_opposite_links_from_chats_one_stands(api, sides):
    pairs = [(n, "requires", n + 1) for n in range(0, 10, 2)]
    await asyncio.gather(
        *(
            teach(at, *CLAIMS[:10][::way], id=str(n), learner=str(n), links=pairs)
            for n, (at, way) in sides
        )
    )
    found = await api.get("propositions", "nodes { prerequisites { totalCount } }")
    assert (
        sorted(each["prerequisites"]["totalCount"] for each in found["nodes"]) == [0] * 5 + [1] * 5
    )


async def test_of_opposite_curated_links_one_is_refused(api, sides):
    await save(api, items("a", "b"))
    answers = await asyncio.gather(
        *(at.attempt("curriculumSave", links=[edge(*"ab"[::way])]) for _, (at, way) in sides)
    )
    assert [error["rule"] for each in answers for error in each["errors"]] == ["cycle"] * 2


async def test_the_same_claims_in_opposite_orders_are_stored_once(api, sides):
    runs = await asyncio.gather(
        *(teach(at, *CLAIMS[::way], id=str(n), learner=str(n)) for n, (at, way) in sides)
    )
    assert sum(run["propositionsAdded"] for run in runs) == 20
    found = await api.get("propositions", "nodes { evidence { totalCount } }")
    assert found["nodes"] == [{"evidence": {"totalCount": 4}}] * 20


async def test_the_same_items_and_learners_in_opposite_orders_all_count(api, sides):
    async def work(at, way):
        report = await save(at, items(*IDS[::way]))
        await record(at, *(attempt(id, 1, f"learner-{id}") for id in IDS[::way]))
        return report["propositionsAdded"]

    assert sum(await asyncio.gather(*(work(*side) for _, side in sides))) == 20
    found = await api.get("learners", "nodes { standings { nodes { answerCount } } }")
    counts = [sum(x["answerCount"] for x in each["standings"]["nodes"]) for each in found["nodes"]]
    assert counts == [4] * 20
