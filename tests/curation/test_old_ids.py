"""An absorbed id, or wording, stands for its survivor wherever it comes in."""

import pytest

from tests.curation.builders import assert_sound, links, quotes, undo, unify
from tests.knowledge.builders import counts, edge, save
from tests.support import findings
from tests.support.findings import claim, extract, ids_by_statement, link
from tests.support.learning import answer, attempt, curriculum, frontier, record, standing

OLD, NEW = "Frozen water stays on top of liquid water.", "Ice floats on water."
ITEMS = [
    {"id": "old", "statement": OLD, "name": "Buoyant solids"},
    {"id": "new", "statement": NEW},
    {"id": "base", "statement": "Density is mass for each volume."},
]
LINKS = [edge("old", "base"), edge("old", "new", "SUPPORTS")]
SENT = attempt("old", 1)


@pytest.fixture(autouse=True)
async def _unified(api):
    await save(api, ITEMS, LINKS)
    await record(api, SENT)
    await unify(api, "old", "new")


async def test_in_reads(api):
    assert await api.get("proposition", "id statement", id="old") == {"id": "new", "statement": NEW}
    assert await standing(api, "old", "level proposition { id }") == {
        "level": "PRACTISING",
        "proposition": {"id": "new"},
    }
    await answer(api, "new", 0, learner="kim")
    assert await frontier(api, ["old"], "kim") == ["base"]
    await api.do("cohortSave", id="class", learnerIds=["sam"])
    rows = 'heatMap(propositionIds: ["old", "new"]) { nodes { levels } }'
    found = await api.get("cohort", rows, id="class")
    assert found["heatMap"]["nodes"] == [{"levels": ["PRACTISING"] * 2}]


async def test_in_a_search(api):
    assert await api.get("propositionSearch", "id", text="frozen") == [{"id": "new"}]
    found = await api.get("propositionSearch", "id", text="frozen ice water volume", first=2)
    assert found == [{"id": "new"}, {"id": "base"}]


async def test_in_attempts_and_their_resends(api, graph):
    both = attempt(None, 1, propositionIds=["old", "new"])
    selection = "addedCount events { propositions { id } }"
    found = await api.do("attemptsRecord", selection, attempts=[SENT, both])
    assert found == {"addedCount": 1, "events": [{"propositions": [{"id": "new"}]}] * 2}
    await undo(api, "old")
    assert (await record(api, SENT, both))["addedCount"] == 0
    await assert_sound(graph)


async def test_in_a_curriculum_that_is_sent_again(api, stored):
    before = await stored.snapshot()
    report = await save(api, ITEMS, LINKS)
    assert counts(report) == [0, 0, 0, 0]
    assert report["drops"] == [
        {"ref": "old", "rule": "unified"},
        {"ref": "old SUPPORTS new", "rule": "unified"},
    ]
    assert await stored.snapshot() == before
    await save(api, links=[edge("base", "old", "OPENS")])
    assert await links(api, "new") == ["base OPENS new", "new REQUIRES base"]


async def test_in_a_file_that_is_imported_again(api, graph):
    rows = "id,statement,prerequisites\nx,Ants dig.,\ny,Bees hum.,\n"

    async def imported(content):
        changes = "propositionsAdded linksAdded linksRemoved"
        report = await api.do("curriculumImport", changes, content=content, name="insects")
        return list(report.values())

    await imported(rows + "z,Bees buzz.,x\n")
    await unify(api, "z", "y")
    assert await imported(rows + "z,Bees buzz.,x\n") == [0, 0, 0]
    await undo(api, "z")
    assert await links(api, "x") == ["z REQUIRES x"]
    assert await imported(rows) == [0, 0, 1]
    assert (await api.refused("propositionUnify", id="y", intoId="z"))[0]["rule"] == "retired"
    await assert_sound(graph)


async def test_in_a_quiz_tag(api):
    quiz = {
        "type": "tool-quiz",
        "toolCallId": "q",
        "state": "output-available",
        "input": {"question": "Does ice float?", "nodeId": "old"},
        "output": {"answer": "Yes", "correct": True},
    }
    await findings.save(api, [{"id": "1", "role": "assistant", "parts": [quiz]}])
    assert await standing(api, "new", "answerCount") == {"answerCount": 2}


@pytest.mark.parametrize("proposed", [claim("p", OLD), claim("p", "Ice floats.", sameAs="old")])
async def test_in_a_later_chat(api, proposed):
    await findings.save(api, f"Student: Hi\nTutor: {proposed['statement']}")
    links_ = [link("old", "opens", "base", proposed["statement"])]
    run = await extract(api, proposal={"propositions": [proposed], "links": links_})
    assert (run["propositionsAdded"], ids_by_statement(run)) == (0, {NEW: "new"})
    assert await quotes(api, "new") == [proposed["statement"]]
    assert "new OPENS base" in await links(api, "new")


async def test_in_a_chat_that_names_it_with_no_model(api):
    await findings.save(api, "Student: Hi\nTutor: Today is buoyant solids.")
    assert ids_by_statement(await extract(api)) == {NEW: "new"}


async def test_in_a_placement_that_is_under_way(api, graph):
    await curriculum(api, {"goal": [], "twin": []})
    situation = "situation { id revision question { node { proposition { id } } } }"
    started = await api.do("situationStart", situation, learnerId="sam", goalIds=["goal"])
    await unify(api, "goal", "twin")
    id, revision, _ = started["situation"].values()
    asked = await api.get("situation", "question { node { proposition { id } } }", id=id)
    assert asked == {"question": {"node": {"proposition": {"id": "twin"}}}}
    await api.do("situationAnswer", situationId=id, revision=revision, score=1)
    assert await standing(api, "twin") == {"level": "PRACTISING"}
    await assert_sound(graph)


async def test_in_clearing_a_misconception(api):
    await curriculum(api, {}, misconceptions=["m", "n"])
    await record(api, attempt("base", 0, misconceptionId="m"))
    await unify(api, "m", "n")
    held = "misconceptions { nodes { proposition { id } } }"
    found = await api.get("learner", held, id="sam")
    assert found["misconceptions"]["nodes"] == [{"proposition": {"id": "n"}}]
    await api.do("misconceptionClear", learnerId="sam", propositionId="m", reason="Talked it over.")
    assert (await api.get("learner", held, id="sam"))["misconceptions"]["nodes"] == []
