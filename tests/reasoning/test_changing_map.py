"""Graphs and plans after what they cite is unified, parted again or retired."""

from epigraph.curation.integrity import find_faults
from tests.support.graphs import GRAPH, answer_graph, explain, node, plan, proposal, rules, taught
from tests.support.learning import answer, attempt, curriculum, import_curriculum, record

COURSE = {"goal": ["new", "old"], "new": ["base"], "old": ["base"]}
WITHOUT_OLD = {"goal": ["new"], "new": ["base"]}


async def reread(api, graph):
    return await api.get("reasoningGraph", GRAPH, id=graph["id"])


async def refresh(api, graph):
    return (await api.do("reasoningGraphRefresh", f"graph {{ {GRAPH} }}", id=graph["id"]))["graph"]


def withdrawn(graph):
    return [each["proposition"]["id"] for each in graph["nodes"] if each["withdrawn"]]


async def test_a_graph_follows_a_unification_and_its_undoing(api, graph):
    made, route = (
        await explain(api, proposal=answer_graph("like")),
        await plan(api, ["add"], arcs=1),
    )
    await api.do("propositionUnify", id="like", intoId="equal")
    now = await reread(api, made)
    assert (now["nodes"][0]["proposition"], now["staleReasons"]) == ({"id": "equal"}, [])
    assert taught(await reread(api, route)) == [["parts", "equal", "rename", "add"]]
    assert await find_faults(graph) == []
    await api.do("propositionUnifyUndo", id="like")
    assert [await reread(api, made), await reread(api, route)] == [made, route]


async def test_a_plan_for_an_absorbed_goal_is_refreshed_toward_its_survivor(api):
    await curriculum(api, {"sum": []})
    old = await plan(api, ["add", "sum"], arcs=1)
    await api.do("propositionUnify", id="add", intoId="sum")
    assert await api.get("reasoningGraph", "aims { id }", id=old["id"]) == {"aims": [{"id": "sum"}]}
    assert taught(await refresh(api, old)) == [["parts", "like", "equal", "rename", "sum"]]


async def test_a_unification_is_staleness_only_if_it_changes_what_is_so(api):
    await curriculum(api, {"alike": []}, misconceptions=["straight"])
    await answer(api, "like", 1)
    await answer(api, "alike", 0, 0, 0)
    await record(api, attempt("rename", 0, misconceptionId="across"))
    made = await plan(api, ["add"], learnerId="sam")
    await api.do("propositionUnify", id="across", intoId="straight")
    assert (await reread(api, made))["staleReasons"] == []
    await api.do("propositionUnify", id="like", intoId="alike")
    lost = "“All about alike” was taken as met, and no longer is."
    assert lost in (await reread(api, made))["staleReasons"]
    await api.do("propositionUnifyUndo", id="like")
    assert (await reread(api, made))["staleReasons"] == []


async def test_a_plan_that_teaches_a_retired_item_is_stale_until_it_is_listed_again(api):
    await import_curriculum(api, COURSE)
    route, made = (
        await plan(api, ["goal"], arcs=1),
        await explain(api, proposal=answer_graph("old")),
    )
    await import_curriculum(api, WITHOUT_OLD)
    now = await reread(api, route)
    assert now["staleReasons"] == [
        "“All about old” cites a truth that has been retired from its curriculum."
    ]
    assert withdrawn(now) == ["old"]
    assert await reread(api, made) == made
    successor = await refresh(api, route)
    assert (taught(successor), successor["staleReasons"]) == ([["base", "new", "goal"]], [])
    await import_curriculum(api, COURSE)
    assert await reread(api, route) == route


async def test_a_retired_item_is_nothing_to_plan_for(api, stored):
    await import_curriculum(api, COURSE)
    await import_curriculum(api, WITHOUT_OLD)
    assert rules(await api.refused("coordinationPlanGenerate", goalIds=["old"])) == {"goal-kind"}
    sent = proposal([node("m", "moment", ref="old", arc=0), node("p", "peak", arc=0)])
    errors = await api.refused("coordinationPlanGenerate", direction="Go on.", proposal=sent)
    assert rules(errors) == {"retired-ref"}
    assert await stored.count("ReasoningGraph") == 0


async def test_a_plan_whose_goal_is_deleted_says_why_it_has_no_successor(api):
    said = "Tutor: A prime number is a whole number with exactly two factors.\nStudent: OK"
    await api.do("chatSave", id="c", learnerId="sam", content=said, extract=False)
    run = await api.do("chatExtract", "run { propositions { nodes { id } } }", chatId="c")
    made = await plan(api, [run["run"]["propositions"]["nodes"][0]["id"]], learnerId="sam")
    await api.do("chatDelete", id="c")
    (error,) = await api.refused("reasoningGraphRefresh", id=made["id"])
    assert (error["rule"], error["path"]) == ("no-goal", ["id"])
