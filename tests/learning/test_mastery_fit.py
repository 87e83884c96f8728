"""`masteryFit` and `Event.expected`, through HTTP."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from epigraph.learning.mastery import service

START = datetime(2025, 1, 6, tzinfo=UTC)
FIT = "kept answerCount learnerCount heldOutAuc heldOutLogLoss previousLogLoss"


def attempt(learner, number, score, question=None, about="a"):
    return {
        "id": f"{learner}-{number}",
        "learnerId": learner,
        "propositionIds": [about],
        "score": score,
        "questionId": question,
        "at": (START + timedelta(minutes=number)).isoformat(),
    }


def quiz(learners, *, named=True, easy=0):
    """Every other question is easy."""
    chances = random.Random(1)
    return [
        attempt(
            learner,
            n,
            float(chances.random() < (0.9 if n % 2 == easy else 0.15)),
            f"q{n}" if named else None,
        )
        for learner in learners
        for n in range(8)
    ]


def pupils(count, prefix="pupil"):
    return [f"{prefix}{n}" for n in range(count)]


async def expected(api, *attempts):
    payload = await api.do("attemptsRecord", "events { expected }", attempts=list(attempts))
    return [event["expected"] for event in payload["events"]]


@pytest.fixture(autouse=True)
async def curriculum(api):
    propositions = [{"id": id, "statement": f"Rule {id} holds."} for id in ("a", "later")]
    await api.do("curriculumSave", propositions=propositions)


async def test_before_any_fit_expected_is_the_mastery_that_came_before(api):
    first, second = await expected(api, attempt("sam", 0, 1), attempt("sam", 1, 0))
    standing = f'standing(propositionId: "a", asOf: "{START.isoformat()}") {{ mastery }}'
    sam = await api.get("learner", standing, id="sam")
    assert first < second == pytest.approx(sam["standing"]["mastery"])


async def test_a_retracted_answer_is_not_predicted_and_predicts_nothing(api):
    first, _ = await expected(api, attempt("sam", 0, 1), attempt("sam", 1, 0))
    await api.do("eventRetract", id="sam-0", reason="Someone else's work")
    sam = await api.get("learner", "events { nodes { expected } }", id="sam")
    assert [event["expected"] for event in sam["events"]["nodes"]] == [None, first]


@pytest.mark.parametrize("named", [True, False])
async def test_a_fit_learns_which_questions_are_hard(api, named):
    await api.do("attemptsRecord", attempts=quiz(pupils(20), named=named))
    fit = await api.do("masteryFit", FIT)
    assert (fit["kept"], fit["answerCount"], fit["learnerCount"]) == (True, 160, 20)
    assert fit["heldOutAuc"] > 0.7
    assert fit["heldOutLogLoss"] < fit["previousLogLoss"]
    chances = await expected(api, *quiz(["new"], named=named))
    assert min(chances[::2]) > 0.5 > max(chances[1::2])
    (unknown,) = await expected(api, attempt("other", 0, 1, "unseen", about="later"))
    assert 0.2 < unknown < 0.9


async def test_a_fit_that_is_no_better_changes_nothing(api, stored):
    await api.do("attemptsRecord", attempts=quiz(pupils(10)))
    assert (await api.do("masteryFit", FIT))["kept"]
    before = await stored.snapshot()
    again = await api.do("masteryFit", FIT)
    assert not again["kept"]
    assert again["heldOutLogLoss"] == pytest.approx(again["previousLogLoss"])
    assert await stored.snapshot() == before


@pytest.mark.parametrize("score", [0, 1])
async def test_a_fit_is_not_kept_when_every_answer_went_the_same_way(api, stored, score):
    await api.do("attemptsRecord", attempts=[each | {"score": score} for each in quiz(pupils(10))])
    fit = await api.do("masteryFit", FIT)
    assert (fit["kept"], fit["heldOutAuc"]) == (False, None)
    assert await stored.count("MasteryFit") == 0


async def test_a_better_fit_replaces_the_last(api, stored):
    await api.do("attemptsRecord", attempts=quiz(pupils(10)))
    assert (await api.do("masteryFit", FIT))["kept"]
    await api.do("attemptsRecord", attempts=quiz(pupils(30, "later"), easy=1))
    assert (await api.do("masteryFit", FIT))["kept"]
    first, second, *_ = await expected(api, *quiz(["new"], easy=1))
    assert first < second
    weighed = "MATCH (:MasteryFit {workspace: $workspace, id: 'current'})-->(n) RETURN n.id"
    assert sorted(await stored.run(weighed)) == ["a", *(f"q{n}" for n in range(8))]


async def test_too_few_answers_are_refused_with_what_is_needed(api, stored):
    await api.do("attemptsRecord", attempts=quiz(pupils(4)))
    (error,) = await api.refused("masteryFit")
    assert (error["code"], error["rule"]) == ("INVALID_INPUT", "too-few-answers")
    assert "50 answers from 5 learners, and there are 32 from 4" in error["message"]
    assert await stored.count("MasteryFit") == 0


async def test_a_large_workspace_is_sampled(api, monkeypatch):
    monkeypatch.setattr(service, "MOST_ANSWERS", 60)
    monkeypatch.setattr(service, "MOST_ANSWERS_EACH", 6)
    await api.do("attemptsRecord", attempts=quiz(pupils(15)))
    fit = await api.do("masteryFit", FIT)
    assert (fit["answerCount"], fit["learnerCount"]) == (60, 10)


async def test_only_a_writer_who_sees_everyone_may_fit(api):
    await expected(api, attempt("sam", 0, 1))
    for key in (await api.with_key("READER"), await api.with_key("WRITER", learnerId="sam")):
        assert (await key.refused("masteryFit"))[0]["code"] == "FORBIDDEN"


async def test_expected_takes_as_many_statements_for_ten_learners_as_for_one(api, statements):
    await api.do("attemptsRecord", attempts=quiz(pupils(10)))
    counts = []
    for first in (1, 1, 10):
        statements.clear()
        await api.get("learners", "nodes { events { nodes { expected } } }", first=first)
        counts.append(len(statements))
    assert counts[1] == counts[2]
