"""A teacher's corrections outlive an app's rewrite of the chat."""

import pytest

from tests.chats.builders import quiz, said
from tests.chats.test_saving import events, save

FIELDS = "id kind retracted amendments { action }"
BELIEF = "you just add the tops and add the bottoms"


def lesson(opening, correct=False):
    return [said("user", opening), said("assistant", quiz("q", answer="5", correct=correct))]


async def retract(api):
    (event,) = await events(api, "id")
    await api.do("eventRetract", id=event["id"], reason="A slip of the finger.")
    return await events(api, FIELDS)


@pytest.mark.parametrize("steps", [[lesson("Hello")], [lesson("Hello")[:1], lesson("Hello")]])
async def test_a_retracted_event_that_comes_back_stays_retracted(api, steps):
    await save(api, lesson("Hi"))
    retracted = await retract(api)
    for content in steps:
        await save(api, content, replace=True)
    assert await events(api, FIELDS) == retracted


async def test_another_outcome_under_the_same_call_id_is_a_new_event(api, stored):
    await save(api, lesson("Hi"))
    await retract(api)
    await save(api, lesson("Hi", correct=True), replace=True)
    assert await events(api, "kind retracted") == [{"kind": "PROBE_CORRECT", "retracted": False}]
    assert await stored.count("Amendment") == 0


async def test_a_teachers_attribution_stays_for_as_long_as_its_event_does(api):
    await api.do("curriculumSave", propositions=[{"id": "sums", "statement": "Sums add up."}])
    await save(api, lesson("Hi"))
    (event,) = await events(api, "id")
    await api.do("eventAttribute", id=event["id"], propositionIds=["sums"], reason="Untagged.")
    await save(api, lesson("Hello"), replace=True)
    assert await events(api, "propositions { id }") == [{"propositions": [{"id": "sums"}]}]
    await save(api, lesson("Hello")[:1], replace=True)
    assert await events(api) == []


async def test_a_retracted_misconception_stays_retracted_when_it_is_extracted_again(api):
    misconception = {
        "id": "p",
        "statement": "To add fractions, add the tops and add the bottoms.",
        "name": "Add across",
        "kind": "misconception",
        "evidence": [BELIEF],
    }

    async def extracted(opening):
        await save(api, f"{opening}\nStudent: {BELIEF}", replace=True)
        await api.do("chatExtract", chatId="c", proposal={"propositions": [misconception]})

    await extracted("Tutor: How?")
    retracted = await retract(api)
    await extracted("Student: Hi\nTutor: How do you add them?")
    assert await events(api, FIELDS) == retracted
    assert await events(api, "propositions { name }") == [
        {"propositions": [{"name": "Add across"}]}
    ]
