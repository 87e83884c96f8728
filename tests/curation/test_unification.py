"""What a survivor gains, and what an undo gives back."""

import asyncio
import random

import pytest

from epigraph.knowledge.evidence import forget_absorbed
from tests.curation.builders import assert_sound, content, links, quotes, taught, undo, unify
from tests.knowledge.builders import edge, items, save
from tests.support import findings
from tests.support.learning import answer, attempt, curriculum, frontier, record, standing

ICE, FROZEN, LIGHT = "Ice floats.", "Frozen water stays on top.", "Ice is light."


async def count(api, id, learner="sam"):
    return (await standing(api, id, "answerCount", learner))["answerCount"]


async def test_the_survivor_has_the_others_quotes_links_and_events(api, graph):
    old, light = await taught(api, FROZEN, LIGHT, links=[(0, "requires", 1)])
    (ice,) = await taught(api, ICE, id="other", learner="kim")
    await answer(api, old, 1, 1)
    await answer(api, ice, 1)
    assert (await unify(api, old, ice))["id"] == ice
    assert await quotes(api, ice) == [FROZEN, ICE]
    selection = "links { nodes { target { id } evidence { nodes { text } } } }"
    assert (await api.get("proposition", selection, id=ice))["links"]["nodes"] == [
        {"target": {"id": light}, "evidence": {"nodes": [{"text": FROZEN}]}}
    ]
    assert await standing(api, ice) == {"level": "MASTERED"}
    assert await api.get("propositions", "totalCount") == {"totalCount": 2}
    absorbed = await api.get("proposition", "absorbed { nodes { id statement } }", id=ice)
    assert absorbed == {"absorbed": {"nodes": [{"id": old, "statement": FROZEN}]}}
    await assert_sound(graph)


async def test_later_evidence_stays_with_the_survivor(api, graph):
    old, light = await taught(api, FROZEN, LIGHT, links=[(0, "requires", 1)])
    (ice,) = await taught(api, ICE, id="other")
    await answer(api, old, 0)
    await unify(api, old, ice)
    await answer(api, old, 1, 1)
    await findings.teach(api, FROZEN, LIGHT, id="later", links=[(0, "requires", 1)])
    assert (await undo(api, old))["id"] == old
    assert (await count(api, old), await count(api, ice)) == (1, 2)
    assert (await quotes(api, old), await quotes(api, ice)) == ([FROZEN], [FROZEN, ICE])
    assert await links(api, light) == sorted(f"{id} REQUIRES {light}" for id in (old, ice))
    await assert_sound(graph)


async def test_a_chat_that_backed_one_before_and_the_other_since_gives_both(api):
    (old,) = await taught(api, FROZEN)
    (ice,) = await taught(api, ICE, id="other", learner="kim")
    await unify(api, old, ice)
    await findings.save(api, f"Student: Hello\nTutor: {FROZEN}\nStudent: Why?\nTutor: {ICE}")
    await findings.extract(api, proposal={"propositions": [findings.claim("p", ICE)]})
    await undo(api, old)
    assert sorted(await frontier(api)) == sorted([old, ice])


async def test_a_cycle_is_refused_and_shown(api, stored):
    await curriculum(api, {"a": ["b"], "b": ["c"]})
    before = await stored.snapshot()
    (error,) = await api.refused("propositionUnify", id="a", intoId="c")
    assert error["rule"] == "cycle"
    assert "c → b → c" in error["message"]
    (error,) = await api.refused("propositionUnify", id="a", intoId="b")
    assert error["rule"] == "cycle"
    assert await stored.snapshot() == before


async def test_a_chats_link_between_the_two_is_set_aside_until_the_undo(api, graph):
    old, ice = await taught(api, FROZEN, ICE, links=[(0, "requires", 1)])
    await unify(api, old, ice)
    assert await links(api, ice) == []
    assert await links(api, ice, "OVERRULED") == [f"{ice} REQUIRES {ice}"]
    (error,) = await api.refused("linkApprove", link=edge(old, ice), reason="Right.")
    assert error["rule"] == "self-link"
    await assert_sound(graph)
    await undo(api, old)
    assert await links(api, ice) == [f"{old} REQUIRES {ice}"]


async def test_refusals_write_nothing(api, stored):
    await curriculum(api, {"a": [], "b": [], "c": []}, misconceptions=["m"])
    await unify(api, "a", "b")
    before = await stored.snapshot()
    for id, into, code, rule in [
        ("b", "b", "INVALID_INPUT", "self-unify"),
        ("b", "a", "INVALID_INPUT", "self-unify"),
        ("a", "c", "CONFLICT", "already-unified"),
        ("m", "b", "INVALID_INPUT", "unlike-kinds"),
        ("absent", "b", "NOT_FOUND", None),
        ("b", "absent", "NOT_FOUND", None),
    ]:
        (error,) = await api.refused("propositionUnify", id=id, intoId=into)
        assert (error["code"], error["rule"]) == (code, rule)
    for id, code in (("b", "CONFLICT"), ("absent", "NOT_FOUND")):
        assert (await api.refused("propositionUnifyUndo", id=id))[0]["code"] == code
    assert (await unify(api, "a", "b"))["id"] == "b"
    assert await stored.snapshot() == before


async def test_only_an_admin_of_the_whole_workspace_curates(api):
    await curriculum(api, {"a": [], "b": []})
    await answer(api, "a", 1)
    for other in (await api.with_key("WRITER"), await api.with_key("ADMIN", learnerId="sam")):
        for name, arguments in {
            "propositionUnify": {"intoId": "b"},
            "propositionUnifyUndo": {},
            "duplicateDismiss": {"otherId": "b"},
        }.items():
            assert (await other.refused(name, id="a", **arguments))[0]["code"] == "FORBIDDEN"
        body = (await other.post("{ reviewQueue { totalCount } }")).json()
        assert body["errors"][0]["extensions"]["code"] == "FORBIDDEN"


async def test_a_survivor_is_curated_while_it_holds_a_curriculum_item(api):
    await save(api, items("a"))
    (ice,) = await taught(api, ICE)
    assert await unify(api, "a", ice) == {"id": ice, "state": "VERIFIED", "curated": True}
    await undo(api, "a")
    shown = await api.get("proposition", "state curated", id=ice)
    assert shown == {"state": "EVIDENCED", "curated": False}

    await unify(api, "a", ice)
    await api.do("propositionReview", id="a", verdict="APPROVE", reason="True.")
    await undo(api, "a")
    shown = await api.get("proposition", "state curated", id=ice)
    assert shown == {"state": "VERIFIED", "curated": True}


async def test_a_state_that_followed_from_it_goes_back(api):
    await curriculum(api, {"truth": []}, misconceptions=["m", "n"], breaks=[("truth", "m")])
    assert (await unify(api, "m", "n"))["state"] == "CONTRADICTED"
    assert (await undo(api, "m"))["state"] == "CONTRADICTED"
    assert await api.get("proposition", "state", id="n") == {"state": "EVIDENCED"}


async def test_a_link_rejected_meanwhile_stays_rejected_for_both(api, graph):
    await curriculum(api, {"a": ["x"], "b": ["x"]})
    await unify(api, "a", "b")
    await api.do("linkReject", link=edge("a", "x"), reason="Not needed.")
    await undo(api, "a")
    assert await links(api, "x") == []
    assert await links(api, "x", "REJECTED") == ["a REQUIRES x", "b REQUIRES x"]
    await assert_sound(graph)


async def test_a_rejection_outranks_a_chat_and_passes_to_the_survivor(api):
    old, ice, light = await taught(
        api, FROZEN, ICE, LIGHT, links=[(0, "requires", 2), (1, "requires", 2)]
    )
    await api.do("linkReject", link=edge(old, light), reason="Not needed.")
    await unify(api, old, ice)
    assert await links(api, ice) == []
    await undo(api, old)
    assert await links(api, light) == [f"{ice} REQUIRES {light}"]


async def test_an_event_attributed_elsewhere_meanwhile_is_not_given_back(api, graph):
    await curriculum(api, {"a": [], "b": [], "c": []})
    (event,) = (await answer(api, "a", 1))["events"]
    await unify(api, "a", "b")
    await api.do("eventAttribute", id=event["id"], propositionIds=["c"], reason="It was about c.")
    await undo(api, "a")
    assert [await count(api, id) for id in "abc"] == [0, 0, 1]
    await assert_sound(graph)


async def test_the_first_of_a_chain_can_be_undone_alone(api, graph):
    await curriculum(api, {"a": ["x"], "b": ["y"], "c": []})
    await answer(api, "a", 1)
    await unify(api, "a", "b")
    await answer(api, "a", 1, 1)
    await unify(api, "b", "c")
    assert await api.get("proposition", "id", id="a") == {"id": "c"}
    await undo(api, "a")
    assert (await count(api, "a"), await count(api, "c")) == (1, 2)
    assert (await links(api, "a"), await links(api, "b")) == (["a REQUIRES x"], ["c REQUIRES y"])
    await assert_sound(graph)


async def test_an_undo_that_would_close_a_cycle_overrules_a_chats_link(api, graph):
    a, b, c = await taught(api, FROZEN, ICE, LIGHT, links=[(0, "requires", 1), (2, "requires", 0)])
    await unify(api, a, b)
    await unify(api, b, c)
    await undo(api, a)
    assert (len(await links(api, a)), len(await links(api, a, "OVERRULED"))) == (1, 1)
    await assert_sound(graph)


async def test_an_absorbed_wording_goes_with_the_last_chat_that_gave_it(api, graph, stored):
    (first,) = await taught(api, LIGHT, id="first", learner="kim")
    marked, _ = await taught(api, "Zyzzyva floats.", FROZEN, links=[(0, "requires", 1)])
    (ice,) = await taught(api, ICE, id="other", learner="kim")
    await unify(api, first, marked)
    await unify(api, marked, ice)
    await findings.save(api, "Student: Goodbye\nTutor: Bye.", replace=True)
    assert "zyzzyva" not in str(await stored.snapshot()).lower()
    await assert_sound(graph)
    await undo(api, first)
    assert (await quotes(api, first), await quotes(api, ice)) == ([LIGHT], [ICE])


async def test_the_record_outlives_the_deletion_of_what_it_moved(api, graph, stored):
    await save(api, items("a"))
    (old,) = await taught(api, FROZEN)
    await findings.teach(api, FROZEN, id="other", learner="kim")
    await answer(api, old, 1)
    await unify(api, old, "a")
    await stored.run(
        "MATCH (l:Learner {workspace: $workspace, id: 'sam'})"
        "-[:HAD|DID|HOLDS|HAS_TURN|HAS_RUN]->*(n) WITH DISTINCT n DETACH DELETE n"
    )
    await graph.write(forget_absorbed)
    await assert_sound(graph)
    await undo(api, old)
    assert (await quotes(api, old), await quotes(api, "a")) == ([FROZEN], [])


@pytest.mark.parametrize("seed", range(4))
async def test_undoing_every_unification_gives_back_the_same_graph(api, graph, stored, seed):
    chance = random.Random(seed)
    words = [f"The {each} is worth knowing." for each in ("ant", "bee", "cat", "dog", "eel")]
    await curriculum(api, {"a": [], "b": ["c"]})
    ids = {"a", "b", "c"}
    for chat in ("sam", "kim", "lee"):
        said = sorted(chance.sample(words, 3))
        pairs = chance.sample([(0, 1), (0, 2), (1, 2)], 2)
        stated = [(a, chance.choice(["requires", "supports"]), b) for a, b in pairs]
        ids.update(await taught(api, *said, id=chat, learner=chat, links=stated))
    ids = sorted(ids)
    await record(
        api,
        *(
            attempt(None, chance.random(), learner, propositionIds=chance.sample(ids, 2))
            for learner in ("sam", "kim") * 5
        ),
    )
    before, absorbed = await content(stored), []
    for _ in range(6):
        id, into = chance.sample([each for each in ids if each not in absorbed], 2)
        errors = (await api.attempt("propositionUnify", id=id, intoId=into))["errors"]
        assert [each["rule"] for each in errors] in ([], ["cycle"])
        absorbed += [] if errors else [id]
    assert len(absorbed) > 1
    await assert_sound(graph)
    for id in reversed(absorbed):
        await undo(api, id)
    assert await content(stored) == before
    await assert_sound(graph)


async def test_no_attempt_is_lost_to_a_unification(api, graph):
    await curriculum(api, {"a": [], "b": []})
    learners = [f"learner-{n}" for n in range(6)]
    await record(api, *(attempt("b", 1, learner) for learner in learners[:3]))

    async def practise(learner):
        for _ in range(6):
            await answer(api, "a", 1, learner=learner)

    async def waver():
        for _ in range(2):
            await unify(api, "a", "b")
            await undo(api, "a")
        await unify(api, "a", "b")

    await asyncio.gather(waver(), *map(practise, learners))
    assert [await count(api, "b", learner) for learner in learners] == [7, 7, 7, 6, 6, 6]
    await assert_sound(graph)
