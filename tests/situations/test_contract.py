import json

import pytest

from tests.situations.pure import EMPTY, advance, begin, rules
from tests.support.situations import (
    DESCRIPTION,
    HOMEWORK,
    at,
    change,
    edge,
    meaning,
    node,
    start,
    unknown,
    update,
)

ANSWER = "The homework club would need a teacher."
FACT = node("fact")


def without(fields, key):
    return {name: value for name, value in fields.items() if name != key}


def with_unknown(**fields):
    return update([FACT, unknown("u", **fields)], [edge("fact", "opens", "u")])


REJECTED = [
    ("shape", without(update(), "answerMeaning")),
    ("shape", update(nodes=[without(FACT, "unit")])),
    ("shape", update(notes=[])),
    ("shape", update([node("n", colour="red")])),
    ("shape", without(update(), "addedNodes") | {"added_nodes": []}),
    ("shape", update([None])),
    ("shape", update(resolved=[None])),
    ("shape", update([node("n", "hunch")])),
    ("shape", update([node("n", status="KNOWN")])),
    ("shape", update([node("n", value=[1])])),
    ("shape", json.dumps(update([node("n", value=10**400)]))),
    ("shape", update([node(" ")])),
    ("shape", "not JSON"),
    ("duplicate-id", update([node("late")])),
    ("duplicate-id", update([FACT, FACT])),
    ("duplicate-id", update(edges=[edge("late", "opens", "club", id="rate-measures-late")])),
    ("restated-node", update([node("again", "metric", label="late homework.", value=12)])),
    ("missing-node", update(edges=[edge("late", "supports", "ghost")])),
    ("missing-node", update([node("n", parentId="ghost")])),
    ("missing-node", update(changes=[change("ghost", "known", "weakened")])),
    ("missing-node", update(resolved=["ghost"])),
    ("missing-node", update(affectedNodeIds=["ghost"])),
    ("missing-edge", update(removed=["ghost"])),
    ("missing-evidence", update([node("n", evidenceIds=["answer-2"])])),
    ("previous-status", update(changes=[change("late", "provisional", "known", 12, 9)])),
    ("previous-value", update(changes=[change("late", "known", "known", "12", 9)])),
    ("previous-value", update(changes=[change("late", "known", "known", None, 9)])),
    ("duplicate-update", update(changes=[change("late", "known", "known", 12, 9)] * 2)),
    ("self-link", update(edges=[edge("late", "requires", "late")])),
    ("self-link", update([node("n", affects=["n"])])),
    ("duplicate-edge", update(edges=[edge("club", "requires", "rate", id="again")])),
    ("cycle", update(edges=[edge("rate", "requires", "club")])),
    ("cycle", update([node("n", dependsOn=["club"])], [edge("rate", "requires", "n")])),
    ("undescribed-cause", update(edges=[edge("club", "causes", "late", description=" ")])),
    ("not-open", update(resolved=["late"])),
    ("not-open", update(changes=[change("club", "provisional", "resolved")])),
    ("too-many-unknowns", update([node("n", dependsOn=[*"wxyz"]), *map(unknown, "wxyz")])),
    ("repeated-unknown", with_unknown(label="What is the late homework rate now?")),
    ("unrelated-unknown", with_unknown(description="Needed to decide on the buses.")),
    ("unexplained-unknown", with_unknown(description="Which teacher is needed.")),
    ("unanchored-unknown", update([unknown("u")])),
    ("unanchored-unknown", update([unknown("u")], [edge("club", "requires", "u")])),
    ("meaning-without-change", update(answerMeaning=meaning(), affectedNodeIds=["late"])),
    (
        "meaning-without-change",
        update(changes=[change("late", "known", "known", 12, 12.0)], answerMeaning=meaning()),
    ),
]
REJECTED_ON_A_HEDGE = [
    ("Not sure", update(resolved=["rate"])),
    ("What do you mean by rate?", update(changes=[change("rate", "unknown", "known", None, 9)])),
]


async def test_each_violation_is_named_and_nothing_is_written(api, stored):
    situation = await start(api)
    before = await stored.snapshot()
    cases = [(rule, ANSWER, proposal) for rule, proposal in REJECTED]
    cases += [("resolved-on-hedge", *each) for each in REJECTED_ON_A_HEDGE]
    for rule, answer, proposal in cases:
        sent = at(situation) | {"answer": answer, "proposal": proposal}
        errors = await api.refused("situationAnswer", **sent)
        assert {(e["code"], e["rule"]) for e in errors} == {("PROPOSAL_REJECTED", rule)}, proposal
    assert await stored.snapshot() == before


async def test_every_violation_comes_back_at_once_with_its_place(api, stored):
    proposal = update(
        [node("n", evidenceIds=["answer-1"]), unknown("u", description="")],
        [edge("n", "causes", "n")],
    )
    errors = await api.refused(
        "situationStart", description=DESCRIPTION, learnerId="sam", proposal=proposal
    )
    assert {error["rule"]: "/".join(error["path"][1:]) for error in errors} == {
        "missing-evidence": "addedNodes/0/evidenceIds/0",
        "self-link": "addedEdges/0",
        "undescribed-cause": "addedEdges/0/description",
        "unrelated-unknown": "addedNodes/1",
        "unexplained-unknown": "addedNodes/1/description",
        "unanchored-unknown": "addedNodes/1",
    }
    assert await stored.count("Situation") == await stored.count("Learner") == 0


@pytest.mark.parametrize(
    "proposal",
    [
        update(),
        update(resolved=["rate", "room"], answerMeaning=meaning()),
        update(changes=[change("late", "known", "weakened")], answerMeaning=meaning()),
        update(removed=["club-requires-room"], answerMeaning=meaning()),
        update(edges=[edge("rate", "requires", "club")], removed=["club-requires-rate"]),
        update(edges=[edge("club", "supports", "rate"), edge("late", "measures", "rate")]),
        update([node("n", affects=["late"], evidenceIds=["answer-0", "answer-1"])]),
        update([node("n", "metric", label="Late homework", value=9)]),
        update([unknown("u", dependsOn=["rate"])], resolved=["rate"]),
        update([unknown("u", parentId="late")], [], [change("late", "known", "known", 12, 9)]),
        update([node("n", dependsOn=[*"xyz"]), *map(unknown, "xyz")]),
        with_unknown(label="Why a room is free"),
        with_unknown(label="Rate of late homework last year"),
        with_unknown(label="Free teachers", description="Needed to decide on the rota."),
    ],
)
def test_what_the_contract_allows_is_accepted(proposal):
    assert rules(begin(HOMEWORK), proposal, ANSWER) == []


def test_another_form_of_a_word_is_a_shared_word():
    proposal = with_unknown(label="Staff hours", description="Needed to decide on the rota.")
    assert rules(begin(HOMEWORK), proposal, "Staffing is tight.") == []


@pytest.mark.parametrize(("count", "found"), [(5, []), (6, ["too-many-unknowns"])])
def test_the_start_allows_five_unknowns(count, found):
    ids = [f"u{n}" for n in range(count)]
    proposal = update([node("n", dependsOn=ids), *map(unknown, ids)])
    assert rules(EMPTY, proposal, DESCRIPTION) == found


def test_a_resolved_unknown_can_be_corrected_or_asked_anew_but_not_resolved_again():
    situation = advance(begin(HOMEWORK), update(resolved=["rate"]))
    corrected = update(changes=[change("rate", "resolved", "resolved", None, 8)])
    assert rules(situation, corrected, ANSWER) == []
    assert rules(situation, with_unknown(label="Rate of late homework now"), ANSWER) == []
    assert rules(situation, update(resolved=["rate"]), ANSWER) == ["not-open"]


def test_meaning_alone_is_allowed_on_a_hedge_or_a_repeat():
    situation, said = advance(begin(HOMEWORK), update(), ANSWER), update(answerMeaning=meaning())
    assert rules(situation, said, "No idea.") == []
    assert rules(situation, said, ANSWER.upper().rstrip(".")) == []
    assert rules(situation, said, "The club needs no teacher.") == ["meaning-without-change"]


@pytest.mark.parametrize(
    ("description", "says_why"),
    [
        ("Which teacher, so that the rota can be made.", True),
        ("Knowing the teacher determines the day.", True),
        ("We need the teacher's name to choose a day.", True),
        ("The teacher, since the day follows from it.", True),
        ("The day depends on the teacher.", True),
        ("We need to know the teacher.", False),
        ("The teacher who has been here since May.", False),
        ("The rota cannot be made until the teacher is known.", True),
        ("Without a teacher the club cannot run.", True),
        ("Which teacher; we need to know this before booking.", True),
        ("The teacher has a bearing on the day.", True),
        ("Which teacher to choose.", False),
        ("The teacher matters.", False),
        ("Whether the choice of teacher depends on the day.", False),
        ("How many teachers are needed for the club.", False),
    ],
)
def test_an_unknown_says_why_it_matters(description, says_why):
    assert (not rules(begin(HOMEWORK), with_unknown(description=description), ANSWER)) == says_why
