"""One node for each idea, and never a merge on looks alone."""

import pytest

from tests.support.findings import claim, extract, ids_by_statement, link, save
from tests.support.learning import standing

ADD = "Fractions with equal denominators are added by adding their numerators."
SAID = "With equal bottoms, just add the tops of the fractions."


@pytest.fixture(autouse=True)
async def _curriculum(api):
    await api.do(
        "curriculumSave",
        propositions=[
            {"id": "add", "statement": ADD, "name": "Adding like fractions"},
            {"id": "positive", "statement": "A number x is positive when x > 0.", "name": "Sign"},
        ],
    )


async def test_a_model_is_shown_likely_propositions_and_may_land_on_one(api_with, model):
    api = await api_with(**model.settings())
    model.reply({"propositions": [claim("p", SAID, sameAs="add")]}, {})
    await save(api, f"Student: Hi\nTutor: {SAID}")
    run = await extract(api)
    assert all(ADD in request.user for request in model.requests)
    assert (run["propositionsAdded"], ids_by_statement(run)) == (0, {ADD: "add"})


async def test_the_auditor_can_keep_two_apart(api_with, model):
    api = await api_with(**model.settings())
    objection = {"notTheSame": [{"id": "p", "reason": "Another claim."}]}
    model.reply({"propositions": [claim("p", SAID, sameAs="add")]}, objection)
    await save(api, f"Student: Hi\nTutor: {SAID}")
    run = await extract(api)
    assert (run["propositionsAdded"], run["drops"][0]["rule"]) == (1, "audit-same-as")


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("A number x is positive when x < 0.", "truth"),
        ("A number x is not positive when x > 0.", "truth"),
        ("A number x is positive when x > 1.", "truth"),
        ("A number x is positive when x > 0.", "misconception"),
    ],
)
async def test_code_has_the_last_word_and_notes_the_pair(api, stored, statement, kind):
    await save(api, f"Student: Hi\nTutor: {statement}")
    proposal = {"propositions": [claim("p", statement, kind=kind, sameAs="positive")]}
    run = await extract(api, proposal=proposal)
    assert (run["propositionsAdded"], run["drops"][0]["rule"]) == (1, "not-the-same")
    noted = "MATCH (:Proposition {workspace: $workspace, id: 'positive'})-[:RESEMBLES]-(p)"
    assert await stored.run(f"{noted} RETURN p.statement") == [statement]


async def test_a_link_may_name_a_stored_id_but_not_a_missing_one(api):
    await save(api, "Student: Hi\nTutor: Mixed numbers build on that.")
    links = [link("p", "requires", id, "build on that") for id in ("add", "absent")]
    proposal = {"propositions": [claim("p", "Mixed numbers build on that.")], "links": links}
    run = await extract(api, proposal=proposal)
    assert (run["linksAdded"], [drop["ref"] for drop in run["drops"]]) == (1, ["p requires absent"])


async def test_the_rules_link_a_chat_to_the_curriculum_items_that_it_names(api):
    await save(api, "Student: Hi\nTutor: Today is adding like fractions. Watch the sign.")
    assert ids_by_statement(await extract(api)) == {ADD: "add"}


async def test_a_quiz_tagged_with_a_propositions_id_counts_at_once(api):
    quiz = {
        "type": "tool-quiz",
        "toolCallId": "q",
        "state": "output-available",
        "input": {"question": "1/5 + 2/5?", "nodeId": "add"},
        "output": {"answer": "3/5", "correct": True},
    }
    await save(api, [{"id": "1", "role": "assistant", "parts": [quiz]}])
    assert await standing(api, "add") == {"level": "PRACTISING"}
