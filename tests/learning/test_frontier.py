import random

import networkx

from tests.support import oracle
from tests.support.findings import LESSON_FINDINGS, extract, ids_by_statement, save, teach
from tests.support.learning import answer, attempt, curriculum, frontier, record, standing
from tests.support.samples import transcript

CHAIN = {"d": ["c"], "c": ["b"], "b": ["a"]}


async def test_frontiers_equal_an_independent_calculation(api):
    rng = random.Random(1)
    graph = networkx.DiGraph(
        (f"n{a:02}", f"n{b:02}") for a in range(1, 40) for b in rng.sample(range(a), min(a, 2))
    )
    await curriculum(api, {node: list(graph[node]) for node in graph})
    for learner in map(str, range(15)):
        history = oracle.random_history(graph, rng)
        await record(api, *(attempt(id, s, learner) for id in history for s in history[id]))
        for goals in (None, rng.sample(sorted(graph), 2)):
            assert await frontier(api, goals, learner) == oracle.frontier(graph, history, goals)


async def test_one_lucky_guess_does_not_clear_a_course(api):
    await curriculum(api, CHAIN)
    await answer(api, "d", 1)
    assert await standing(api, "c", "met inferred level mastery blockedBy { id }") == {
        "met": True,
        "inferred": True,
        "level": "UNSEEN",
        "mastery": None,
        "blockedBy": [{"id": "b"}],
    }
    assert await frontier(api) == ["a"]
    await answer(api, "d", 1, 1)
    assert await frontier(api) == []
    await answer(api, "b", 0)
    assert await frontier(api) == ["a"]


async def test_the_frontier_looks_through_what_cannot_be_learned(api):
    await curriculum(api, CHAIN | {"other": []}, misconceptions=["c"])
    await api.do("propositionReview", id="b", verdict="REJECT", reason="False")
    await answer(api, "other", 1)
    assert await frontier(api) == await frontier(api, ["d"]) == ["a"]
    assert await standing(api, "d", "blockedBy { id }") == {"blockedBy": [{"id": "a"}]}
    await answer(api, "a", 1)
    assert await frontier(api) == ["d"]


async def test_one_chat_never_rewires_the_class(api):
    await curriculum(api, {"a": [], "b": []})
    said = ("All about a.", "All about b.", "Ice floats.")
    run = await teach(api, *said, learner="kim", links=[(0, "requires", 1), (1, "requires", 2)])
    await save(api, "Student: Hi", id="sams")
    assert await frontier(api, learner="kim") == [ids_by_statement(run)["Ice floats."]]
    assert await frontier(api) == ["a", "b"]
    assert await frontier(api, ["a"]) == ["a"]


async def test_after_the_lesson_the_way_to_unlike_fractions_is_the_renaming_rule(api):
    await save(api, transcript())
    ids = ids_by_statement(await extract(api, proposal=LESSON_FINDINGS))
    node = {each["id"]: ids[each["title"]] for each in transcript()["tree"]["nodes"]}
    assert await frontier(api, [node["add-unlike"]]) == [node["equivalent"]]


async def test_a_lattice_of_diamonds_is_walked_once(api):
    """It has 2**40 paths, so anything that lists them never ends."""
    below = {f"{n}{side}": [f"{n - 1}l", f"{n - 1}r"] for n in range(1, 41) for side in "lr"}
    await curriculum(api, below)
    await answer(api, "0l", 1)
    assert await frontier(api, ["40l"]) == ["0r"]
    await answer(api, "40l", 1, 1, 1)
    assert await frontier(api) == ["40r"]


async def test_an_unknown_goal_is_named(api):
    await save(api, "Student: Hi")
    body = await api.post('{ learner(id: "sam") { frontier(goalIds: ["zz"]) { totalCount } } }')
    (error,) = body.json()["errors"]
    assert error["extensions"]["code"] == "NOT_FOUND"
    assert "zz" in error["message"]


async def test_a_curriculum_too_large_to_take_whole_needs_a_goal(api_with):
    api = await api_with(max_map_size=4)
    await curriculum(api, CHAIN)
    await answer(api, "a", 1)
    assert await frontier(api) == ["b"]
    await curriculum(api, {"e": ["d"]})
    refused = await api.post("{ learners { nodes { frontier { totalCount } } } }")
    assert "EPIGRAPH_MAX_MAP_SIZE" in refused.json()["errors"][0]["message"]
    assert await frontier(api, ["e"]) == ["b"]
