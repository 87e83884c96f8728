import asyncio

import pytest

from epigraph.chats import store
from epigraph.core.paging import PageRequest
from tests.chats.builders import JSON_LESSONS, dialogue, plan_init, quiz, said
from tests.support.samples import transcript

CHAT = "chat { title extracted view turns { totalCount nodes { index speaker text at } } }"


async def save(api, content, id="c", learner="sam", **more):
    return (await api.do("chatSave", CHAT, id=id, learnerId=learner, content=content, **more))[
        "chat"
    ]


async def events(api, fields="kind"):
    selection = f"events {{ nodes {{ {fields} }} }}"
    return (await api.get("learner", selection, id="sam"))["events"]["nodes"]


@pytest.mark.parametrize("name", JSON_LESSONS)
async def test_the_lesson_has_its_turns_and_events_at_once_and_a_resend_writes_nothing(
    api, stored, name
):
    chat = await save(api, transcript(name))
    assert chat["turns"]["totalCount"] == 16
    assert not chat["extracted"]
    assert [each["kind"] for each in await events(api)] == [
        "PROBE_CORRECT",
        "CHECK_CORRECT",
        "TAUGHT",
        "DONT_KNOW",
        "CHECK_INCORRECT",
    ]
    before = await stored.snapshot()
    await save(api, transcript(name))
    await save(api, transcript()["messages"][:5])
    assert await stored.snapshot() == before


async def test_a_save_stamps_only_the_turns_it_changed(api, graph):
    await save(api, dialogue("Hi", "Add"))
    await save(api, dialogue("Hi", "Add the tops", "ok")[1:])
    view = (await store.load_views(graph, ["c"]))["c"]
    assert [(line.text, line.revision) for line in view.lines] == [
        ("Hi", 1),
        ("Add the tops", 2),
        ("ok", 2),
    ]


async def test_a_chat_is_due_only_if_the_app_asks(api, stored):
    due = "MATCH (c:Chat {workspace: $workspace}) RETURN c.dueAt IS NOT NULL"
    await save(api, dialogue("Hi"), extract=False)
    assert await stored.run(due) == [False]
    await save(api, dialogue("Hi"))
    assert await stored.run(due) == [True]


async def test_an_answer_with_no_time_takes_the_chats_start(api):
    await save(api, [said("assistant", quiz("q"))], startedAt="2026-03-02T17:00:00+01:00")
    await save(api, [said("assistant", quiz("q", answer="4", correct=True))])
    assert [each["at"][:16] for each in await events(api, "at")] == ["2026-03-02T16:00"]


async def test_a_conflict_writes_nothing(api, stored):
    await save(api, dialogue("Hi", "One", "four"))
    before = await stored.snapshot()
    for learner, words in (("sam", "five"), ("alex", "four")):
        content = dialogue("Hi", "One", words)
        (error,) = await api.refused("chatSave", id="c", learnerId=learner, content=content)
        assert error["code"] == "CONFLICT"
    assert await stored.snapshot() == before


async def test_replace_withdraws_what_rested_on_the_rewritten_turns(api, graph, stored):
    record = transcript()
    await save(api, record)
    misconception = {
        "id": "p",
        "statement": "To add fractions, add the tops and add the bottoms.",
        "name": "Add across",
        "kind": "misconception",
        "evidence": ["you just add the tops and add the bottoms"],
    }
    await api.do("chatExtract", chatId="c", proposal={"propositions": [misconception]})
    assert (await stored.count("Proposition"), len(await events(api))) == (5, 6)

    record["messages"][10:] = [said("user", "Can we stop?", id="new")]
    chat = await save(api, record, replace=True)
    assert chat["turns"]["nodes"][-1]["text"] == "Can we stop?"
    assert not chat["extracted"]
    assert (await stored.count("Turn"), await stored.count("Proposition")) == (11, 4)
    assert len(await events(api)) == 4
    assert (await store.get_chats(graph, ["c"]))["c"].epoch == 1


async def test_a_tag_that_is_already_known_is_attributed_at_once(api):
    await save(api, [said("assistant", plan_init("a"), id="1")])
    await api.do("chatExtract", chatId="c")
    (proposition,) = (await api.get("propositions", "nodes { id }"))["nodes"]
    tags = ("a", proposition["id"], "unknown")
    quizzes = [quiz(f"q{index}", tag, answer="4", correct=True) for index, tag in enumerate(tags)]
    await save(api, [said("assistant", *quizzes, id="2")])
    found = [each["propositions"] for each in await events(api, "propositions { id }")]
    assert found == [[proposition], [proposition], []]


async def test_racing_resends_leave_one_whole_chat(api, stored):
    messages = transcript()["messages"]
    await asyncio.gather(*(save(api, messages[:end]) for end in (16, 4, 9, 16, 2, 12, 7, 14)))
    assert [await stored.count(label) for label in ("Chat", "Turn", "Event")] == [1, 16, 5]


async def test_of_learners_racing_for_one_id_exactly_one_gets_it(api, stored):
    learners = ["a", "b", "c", "d"]
    for learner in learners:
        await save(api, "Student: Hi", id=f"own-{learner}", learner=learner)
    replies = await asyncio.gather(
        *(api.attempt("chatSave", id="c", learnerId=id, content="Student: Hi") for id in learners)
    )
    assert sorted(len(reply["errors"]) for reply in replies) == [0, 1, 1, 1]
    owners = "MATCH (l)-[:HAD]->(:Chat {workspace: $workspace, id: 'c'}) RETURN l.id"
    assert len(await stored.run(owners)) == 1


async def test_a_scoped_key_neither_reaches_nor_learns_of_another_learners_chat(
    api, database, graph
):
    await save(api, dialogue("Hi"), id="theirs", learner="alex")
    await save(api, dialogue("Hi"))
    scoped = await api.with_key("WRITER", learnerId="sam")
    attempt = {"id": "theirs", "content": "Student: Bye", "replace": True}
    (error,) = await scoped.refused("chatSave", learnerId="sam", **attempt)
    assert "alex" not in error["message"]
    assert (await scoped.refused("chatSave", learnerId="alex", **attempt))[0]["code"] == "FORBIDDEN"
    assert await scoped.get("chat", "id", id="theirs") is None
    listing = "totalCount nodes { id }"
    assert await scoped.get("chats", listing) == {"totalCount": 1, "nodes": [{"id": "c"}]}
    assert await scoped.get("chats", listing, learnerId="alex") == {"totalCount": 0, "nodes": []}

    (turn,) = (await store.page_turns(graph, ["theirs"], PageRequest(5)))["theirs"].items
    assert await store.get_turns(graph, [turn.id]) == {turn.id: turn}
    narrow = database.graph(api.workspace, frozenset({"sam"}))
    assert await store.get_turns(narrow, [turn.id]) == {}
    assert await store.load_views(narrow, ["theirs"]) == {}
    assert await store.page_turns(narrow, ["theirs"], PageRequest(5)) == {}


async def test_chats_and_turns_page_in_order(api):
    for id, day in (("b", 1), ("a", 2)):
        await save(api, dialogue("x", "y", "z"), id=id, startedAt=f"2026-03-0{day}T00:00:00Z")
    for whose in ({}, {"learnerId": "sam"}):
        first = await api.get("chats", "nodes { id } pageInfo { endCursor }", first=1, **whose)
        rest = await api.get("chats", "nodes { id }", after=first["pageInfo"]["endCursor"], **whose)
        assert first["nodes"] + rest["nodes"] == [{"id": "b"}, {"id": "a"}]
    first = await api.get("chat", "turns(first: 2) { pageInfo { endCursor } }", id="a")
    after = first["turns"]["pageInfo"]["endCursor"]
    rest = await api.get("chat", f'turns(after: "{after}") {{ nodes {{ text }} }}', id="a")
    assert rest["turns"]["nodes"] == [{"text": "z"}]


async def test_limits_hold_for_the_whole_chat_and_for_ids_inside_it(api_with, stored):
    api = await api_with(max_turns=3)
    whole = dialogue("a", "b", "c", "d", ids=True)
    await save(api, whole[:3])
    for content, rule in (
        (whole[3:], "max-turns"),
        ([said("user", "e", id="x" * 257)], "max-id-length"),
    ):
        (error,) = await api.refused("chatSave", id="c", learnerId="sam", content=content)
        assert (error["code"], error["rule"]) == ("TOO_LARGE", rule)
    assert await stored.count("Turn") == 3


async def test_a_long_chat_takes_as_many_statements_as_a_short_one(api, statements):
    counts = []
    for size in (3, 300):
        statements.clear()
        await save(api, dialogue(*map(str, range(size))), id=str(size), learner=str(size))
        counts.append(len([name for name in statements if not name.startswith("access/")]))
    assert counts[0] == counts[1]
