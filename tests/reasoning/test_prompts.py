import json
import re

import pytest

from epigraph.reasoning import generation
from tests.support.graphs import QUESTION, answer_graph, explain, node, plan, proposal, rules
from tests.support.learning import attempt, curriculum, import_curriculum, record

PHASE = {
    "summary": "How this class works.",
    "nodes": [
        {"id": "a", "type": "convention", "label": "Strips first", "detail": "Then symbols."},
        {"id": "b", "type": "pressure", "label": "Friday's test", "detail": "Little time."},
    ],
    "links": [{"source": "b", "type": "breaks", "target": "a"}],
}
MERGE = {"id": "m", "resolutions": [{"question": "Which?", "outcome": "Strips"}]}
PLAN = proposal([node("m", "moment", ref="parts", arc=0), node("p", "peak", arc=0)])
ENTRY_POINTS = [
    ("reasoningGraphGenerate", {"direction": QUESTION}, answer_graph()),
    ("mergeCommit", MERGE, answer_graph()),
    ("coordinationPlanGenerate", {"goalIds": ["parts"]}, PLAN),
]


@pytest.fixture
async def modelled(api_with, model):
    model.responder = lambda _: answer_graph()
    return await api_with(**model.settings())


def block(request, label):
    found = re.search(rf"<({label}-\w+)>\n(.*?)\n</\1>", request.user, re.DOTALL)
    return [json.loads(line) for line in found[2].splitlines()] if found else []


async def asked(api, model, **arguments):
    await explain(api, "id", proposal=None, **arguments)
    return model.requests[-1]


async def test_each_entry_point_corrects_the_model_and_inherits_the_phase(modelled, model):
    model.reply(PHASE | {"links": [PHASE["links"][0]] * 2}, PHASE)
    await modelled.do("phaseGraphGenerate", id="now", direction="Describe the class.")
    for name, arguments, valid in ENTRY_POINTS:
        model.reply(valid | {"nodes": [node("x", "proposition", ref="ghost", index=0)]}, valid)
        await modelled.do(name, **arguments)
        assert "'ghost', and there is no such thing" in model.requests[-1].user
        assert block(model.requests[-1], "phase")[1]["label"] == "Strips first"
    found = await modelled.get("reasoningGraphs", "nodes { modelCalls phase { id } }")
    assert found["nodes"] == [{"modelCalls": 2, "phase": {"id": "now"}}] * 3


async def test_a_model_that_never_complies_has_four_tries(modelled, model, stored):
    model.responder = lambda _: answer_graph("ghost")
    errors = await modelled.refused("mergeCommit", **MERGE)
    assert (errors[0]["code"], len(model.requests)) == ("PROPOSAL_REJECTED", 4)
    assert await stored.count("Merge") == 0


async def test_refs_are_checked_again_inside_the_commit(api, monkeypatch, stored):
    await api.do("entitySave", id="e", kind="FATE", name="The test")
    premises = generation._premises

    async def deleting_meanwhile(*arguments):
        await api.do("entityDelete", id="e")
        return await premises(*arguments)

    monkeypatch.setattr(generation, "_premises", deleting_meanwhile)
    sent = proposal([node("f", "fate", ref="e")])
    errors = await api.refused("reasoningGraphGenerate", direction="Look.", proposal=sent)
    assert rules(errors) == {"unknown-ref"}
    assert await stored.count("ReasoningGraph") == 0


async def test_at_most_one_phase_is_current_and_none_changes(api):
    for id in ("old", "new"):
        await api.do("phaseGraphGenerate", id=id, proposal=PHASE)
    selection = "id nodes { type } links { source { localId } type }"
    assert await api.get("phaseGraph", selection) == {
        "id": "new",
        "nodes": [{"type": "CONVENTION"}, {"type": "PRESSURE"}],
        "links": [{"source": {"localId": "b"}, "type": "BREAKS"}],
    }
    other = PHASE | {"summary": "Other."}
    assert rules(await api.refused("phaseGraphGenerate", id="old", proposal=other)) == {"id-taken"}
    await explain(api)
    assert rules(await api.refused("phaseGraphDelete", id="new")) == {"phase-used"}
    await api.do("phaseGraphDelete", id="old")
    await api.do("phaseGraphChoose")
    assert await explain(api, "phase { id }") == {"phase": None}


async def test_each_steering_argument_has_its_effect(modelled, model):
    plain = await asked(modelled, model)
    assert "about 10 nodes" in plain.system
    for steering, words in [
        ({"mode": "ABDUCTION"}, "by abduction"),
        ({"mode": "INDUCTION"}, "by induction"),
        ({"mode": "DEDUCTION"}, "by deduction"),
        ({"mode": "DIVERGENT"}, "divergently"),
        ({"force": "CHAOS"}, "Lean on chaos"),
        ({"scale": "SMALL"}, "about 6 nodes"),
        ({"scale": "LARGE"}, "about 16 nodes"),
    ]:
        assert words in (await asked(modelled, model, steering=steering)).system
        assert words not in plain.system
    thoughtful = await asked(modelled, model, steering={"effort": "HIGH"})
    assert thoughtful.body["reasoning_effort"] == "high"


async def test_force_and_network_bias_reorder_the_substrate(modelled, model):
    for kind in ("ARTIFACT", "FATE", "SYSTEM"):
        await modelled.do("entitySave", id=kind, kind=kind, name=f"Some {kind}")
    for force, first in [("WORLD", "ARTIFACT"), ("FATE", "FATE"), ("SYSTEM", "SYSTEM")]:
        request = await asked(modelled, model, steering={"force": force})
        assert block(request, "entities")[0]["id"] == first
    for bias, order in [("OFTEN_CITED", ["rename", "like"]), ("RARELY_CITED", ["like", "rename"])]:
        request = await asked(modelled, model, focusIds=["add"], steering={"network": bias})
        assert [row["id"] for row in block(request, "propositions")][:3] == ["add", *order]


async def test_context_is_capped_and_ranked_by_impact(modelled, model):
    crowd = {f"a{n:03}": ["parts"] for n in range(400)}
    await curriculum(modelled, crowd | {"zz": ["parts"], "zz1": ["zz"], "zz2": ["zz"], "zzz": []})
    await record(modelled, attempt("zzz", 0))
    request = await asked(modelled, model, focusIds=["parts"], learnerId="sam")
    shown = block(request, "propositions")
    assert [row["id"] for row in shown[:2]] == ["parts", "zzz"]
    assert "zz" in [row["id"] for row in shown[:8]]
    assert shown[1]["learnerLevel"] == "struggling"
    assert len(request.user) < 13_000


async def test_a_prompt_holds_one_arc_and_no_other_learners_words(modelled, model, api):
    said = "Tutor: A denominator is the quokka under the line.\nStudent: OK"
    await api.do("chatSave", id="c", learnerId="kim", content=said, extract=False)
    await api.do("chatExtract", chatId="c")
    await record(api, attempt("rename", 0, misconceptionId="across"))
    made = await plan(api, ["rename"], learnerId="sam")
    request = await asked(modelled, model, learnerId="sam", planId=made["id"], arc=1)
    assert [row.get("proposition") for row in block(request, "arc")] == ["equal", None]
    assert [row["id"] for row in block(request, "propositions") if row.get("learnerHoldsIt")] == [
        "across"
    ]
    assert "quokka" not in request.user
    assert "quokka" in (await asked(modelled, model, learnerId="kim")).user


async def test_a_retired_item_is_shown_only_when_asked_for_and_is_marked(modelled, model):
    await import_curriculum(modelled, {"new": [], "abacus": []})
    await import_curriculum(modelled, {"new": []})
    request = await asked(modelled, model, direction="Why use an abacus?")
    assert "abacus" not in [row["id"] for row in block(request, "propositions")]
    first = block(await asked(modelled, model, focusIds=["abacus"]), "propositions")[0]
    assert (first["id"], first["retired"]) == ("abacus", True)


async def test_an_arc_is_grounded_in_the_survivor_of_what_it_teaches(modelled, model, api):
    await curriculum(api, {"pieces": []})
    made = await plan(api, ["parts"])
    await api.do("propositionUnify", id="parts", intoId="pieces")
    first = block(await asked(modelled, model, planId=made["id"], arc=0), "propositions")[0]
    assert (first["id"], first["focus"]) == ("pieces", True)
