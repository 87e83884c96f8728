import asyncio
import random

import pytest

from epigraph.curation.integrity import find_faults
from tests.support.learning import answer, at, attempt, curriculum, record, standing

FULL = "level met answerCount recentScore mastery dueAt"


@pytest.fixture(autouse=True)
async def _small_curriculum(api):
    await curriculum(api, {"b": ["a"]}, misconceptions=["m"], breaks=[("b", "m")])


async def test_attempts_become_events_in_the_order_of_the_input(api):
    recorded = await record(
        api,
        attempt("a", 0.5, learnerName="Sam R.", propositionIds=["a", "b"]),
        attempt("a", 0.49),
        attempt("a", 1, kind="PROBE"),
        attempt("a", 0, kind="DONT_KNOW"),
        attempt("a", 0, kind="TAUGHT"),
    )
    assert [each["kind"] for each in recorded["events"]] == [
        *("CHECK_CORRECT", "CHECK_INCORRECT", "PROBE_CORRECT", "DONT_KNOW", "TAUGHT")
    ]
    assert await api.get("learner", "name", id="sam") == {"name": "Sam R."}
    assert await standing(api, "a", "answerCount") == {"answerCount": 4}
    assert await standing(api, "b") == {"level": "PRACTISING"}


async def test_a_resend_adds_nothing_and_other_content_is_a_conflict(api, stored):
    first = attempt("a", 1, at="2026-03-02T10:00:00+01:00")
    assert (await record(api, first, first))["addedCount"] == 1
    before = await stored.snapshot()
    assert (await record(api, first | {"at": "2026-03-02T09:00:00Z"}))["addedCount"] == 0
    (error,) = await api.refused("attemptsRecord", attempts=[attempt("b", 1), first | {"score": 0}])
    assert (error["code"], error["path"]) == ("CONFLICT", ["attempts", "1", "id"])
    assert await stored.snapshot() == before


@pytest.mark.parametrize(
    ("change", "code", "path"),
    [
        ({"score": 1.5}, "INVALID_INPUT", ["score"]),
        ({"kind": "DONT_KNOW"}, "INVALID_INPUT", ["score"]),
        ({"propositionIds": []}, "INVALID_INPUT", ["propositionIds"]),
        ({"propositionIds": ["a", "z"]}, "NOT_FOUND", ["propositionIds", "1"]),
        ({"misconceptionId": "m"}, "INVALID_INPUT", ["misconceptionId"]),
        ({"misconceptionId": "a", "score": 0}, "INVALID_INPUT", ["misconceptionId"]),
    ],
)
async def test_one_bad_attempt_refuses_the_batch(api, stored, change, code, path):
    (error,) = await api.refused(
        "attemptsRecord", attempts=[attempt("a", 1), attempt("a", 1) | change]
    )
    assert (error["code"], error["path"]) == (code, ["attempts", "1", *path])
    assert await stored.count("Learner") == 0


async def test_any_order_of_arrival_ends_in_the_same_standings(api, graph):
    rng = random.Random(4)
    history = [(rng.choice("ab"), rng.choice([0, 0.6, 1]), at(n // 2)) for n in range(14)]
    for learner in ("in-order", "shuffled", "racing"):
        attempts = [
            attempt(id, score, learner, id=f"{learner}-{n:02}", at=when)
            for n, (id, score, when) in enumerate(history)
        ]
        if learner == "racing":
            await asyncio.gather(*(record(api, each) for each in attempts * 2))
        else:
            for each in rng.sample(attempts, 14) if learner == "shuffled" else attempts:
                await record(api, each)
    for id in "ab":
        expected = await standing(api, id, FULL, "in-order")
        assert await standing(api, id, FULL, "shuffled") == expected
        assert await standing(api, id, FULL, "racing") == expected
    assert await find_faults(graph) == []


async def test_a_retraction_is_kept_survives_a_resend_and_can_be_undone(api, graph):
    miss = attempt("b", 0, misconceptionId="m")
    await record(api, miss)
    await api.do("eventRetract", id=miss["id"], reason="Wrong pupil")
    await record(api, miss)
    assert await standing(api, "b") == {"level": "UNSEEN"}
    held = "misconceptions { totalCount }"
    assert (await api.get("learner", held, id="sam"))["misconceptions"]["totalCount"] == 0

    restored = await api.do(
        "eventRestore",
        "event { retracted amendments { action by reason } }",
        id=miss["id"],
        reason="No",
    )
    by = (await api.get("viewer", "keyId"))["keyId"]
    assert restored["event"] == {
        "retracted": False,
        "amendments": [
            {"action": "RETRACTED", "by": by, "reason": "Wrong pupil"},
            {"action": "RESTORED", "by": by, "reason": "No"},
        ],
    }
    assert await standing(api, "b") == {"level": "STRUGGLING"}
    assert await find_faults(graph) == []


async def test_an_event_attributed_anew_moves_its_standing_and_a_resend_leaves_it(api):
    passed = attempt("b", 1)
    await record(api, passed)
    await api.do("eventAttribute", id=passed["id"], propositionIds=["a"], reason="Mis-tagged")
    await record(api, passed)
    assert await standing(api, "b") == {"level": "UNSEEN"}
    found = await standing(api, "a", "level events { nodes { id } }")
    assert found == {"level": "PRACTISING", "events": {"nodes": [{"id": passed["id"]}]}}


async def test_a_time_before_1970_keeps_its_fraction_of_a_second(api, graph):
    await curriculum(api, {"a": []})
    await record(api, attempt("a", 1, at="1969-06-01T10:00:00.25Z"))
    assert await find_faults(graph) == []


async def test_as_of_reads_the_past(api):
    await record(api, attempt("a", 0, at=at(0)), attempt("a", 1, at=at(10)))
    levels = [(await standing(api, "a", as_of=at(minute)))["level"] for minute in (-1, 0, 10)]
    assert levels == ["UNSEEN", "STRUGGLING", "PRACTISING"]


async def test_changed_settings_take_effect_without_a_rebuild(api, api_with):
    await answer(api, "a", 1, 1)
    lenient = await api_with(mastered_passes=2)
    assert await standing(lenient, "a") == {"level": "MASTERED"}
    await answer(lenient, "b", 0)
    assert await standing(api, "a") == {"level": "PRACTISING"}


async def test_db_check_finds_a_cache_that_differs_from_the_ledger(api, graph, stored):
    await answer(api, "a", 1)
    await stored.run("MATCH (e:Event {workspace: $workspace}) SET e.score = 0.0")
    assert "cached standings" in " ".join(await find_faults(graph))


async def test_a_scoped_key_writes_only_for_its_learners(api):
    theirs = attempt("a", 1, "kim")
    await record(api, theirs)
    await api.do("cohortSave", id="7b", learnerIds=["sam"])
    teacher = await api.with_key("WRITER", cohortId="7b")
    await answer(teacher, "a", 1)
    refusals = [
        await teacher.refused("attemptsRecord", attempts=[attempt("a", 1, "kim")]),
        await teacher.refused("eventRetract", id=theirs["id"], reason="?"),
        await teacher.refused("cohortSave", id="7b", learnerIds=["sam", "kim"]),
        await teacher.refused("cohortSave", id="7c", learnerIds=["sam"]),
    ]
    codes = [errors[0]["code"] for errors in refusals]
    assert codes == ["FORBIDDEN", "NOT_FOUND", "FORBIDDEN", "FORBIDDEN"]
