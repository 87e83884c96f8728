"""Only evidence moves a state, however the proposition arrived."""

import pytest

from epigraph.access.workspaces import lock_workspace
from epigraph.knowledge.establishment import register_claim
from tests.knowledge.builders import edge, items, save
from tests.support.findings import claim, extract, ids_by_statement, teach
from tests.support.findings import save as save_chat
from tests.support.learning import frontier

WRONG, RIGHT = "7 × 8 = 54.", "7 × 8 = 56."
SEVEN, FIVE, OWNS_SEVEN = "Mia has 7 stickers.", "Mia has 5 stickers.", "Mia owns 7 stickers."


async def history(api, id):
    found = await api.get("proposition", "state history { to source }", id=id)
    assert found["state"] == found["history"][-1]["to"]
    return [(step["to"], step["source"]) for step in found["history"]]


async def latest(api, id):
    return (await history(api, id))[-1]


async def clashes(api, id):
    found = await api.get("proposition", "clashes { nodes { other { id } } }", id=id)
    return [each["other"]["id"] for each in found["clashes"]["nodes"]]


async def taught(api, *statements, **more):
    return list(map(ids_by_statement(await teach(api, *statements, **more)).get, statements))


async def review(api, id, verdict):
    await api.do("propositionReview", id=id, verdict=verdict, reason="Checked.")


async def read_as(graph, id, variant):
    async def commit(tx):
        await lock_workspace(tx)
        await register_claim(tx, id, "mia-stickers", variant)

    await graph.write(commit)


@pytest.mark.parametrize("proposer", ["rules", "caller", "model"])
async def test_a_tutors_false_sum_is_contradicted_on_arrival(api_with, api, model, proposer):
    findings = {"propositions": [claim("p", WRONG)]}
    if proposer == "model":
        api = await api_with(**model.settings())
        model.reply(findings, {})
    await save_chat(api, f"Student: What are seven eights?\nTutor: Easy. {WRONG}")
    run = await extract(api, proposal=findings if proposer == "caller" else None)
    assert await history(api, ids_by_statement(run)[WRONG]) == [
        ("EVIDENCED", "extraction"),
        ("CONTRADICTED", "arithmetic"),
    ]
    assert await frontier(api) == []


async def test_the_rules_leave_right_sums_and_questions_alone(api):
    await save_chat(api, f"Student: {WRONG}\nTutor: 7 × 8 = 54? Count again. {RIGHT}")
    assert ids_by_statement(await extract(api)) == {}


async def test_a_true_sum_is_verified_but_not_curated(api):
    right, _ = await taught(api, RIGHT, WRONG)
    assert await latest(api, right) == ("VERIFIED", "arithmetic")
    assert await api.get("proposition", "curated", id=right) == {"curated": False}
    assert await frontier(api) == [right]


async def test_being_said_again_moves_nothing(api):
    ids = await taught(api, SEVEN, WRONG)
    await review(api, ids[1], "APPROVE")
    before = [await history(api, id) for id in ids]
    assert await taught(api, SEVEN, WRONG, id="second", learner="ana") == ids
    assert [await history(api, id) for id in ids] == before
    assert [steps[-1][0] for steps in before] == ["EVIDENCED", "VERIFIED"]


@pytest.mark.parametrize("earlier", [[], [{"id": "sum", "statement": RIGHT}]])
async def test_a_curriculum_cannot_vouch_for_a_false_sum(api, earlier):
    await save(api, earlier)
    report = await save(api, [{"id": "sum", "statement": WRONG}])
    assert report["drops"] == [{"ref": "sum", "rule": "false-arithmetic"}]
    assert await latest(api, "sum") == ("CONTRADICTED", "arithmetic")


async def test_a_later_curriculum_verifies_what_equals_it(api):
    (id,) = await taught(api, SEVEN)
    await save(api, [{"id": "listed", "statement": SEVEN}])
    assert await latest(api, id) == ("VERIFIED", "equality")


async def test_a_curriculum_that_breaks_a_misconception_can_be_sent_again(api, stored):
    myth = {"id": "myth", "statement": "Longer is larger.", "kind": "MISCONCEPTION"}
    curriculum = [*items("a"), myth], [edge("a", "myth", "BREAKS")]
    await save(api, *curriculum)
    assert await latest(api, "myth") == ("CONTRADICTED", "link")
    before = await stored.snapshot()
    assert (await save(api, *curriculum))["drops"] == []
    assert await stored.snapshot() == before


async def test_a_link_contradicts_only_once_it_is_curated(api):
    await save(api, [{"id": "seven", "statement": SEVEN}])
    _, five = await taught(api, SEVEN, FIVE, links=[(0, "breaks", 1), (1, "breaks", 0)])
    assert await latest(api, five) == ("EVIDENCED", "extraction")
    await api.do("linkApprove", link=edge("seven", five, "BREAKS"), reason="It does.")
    assert await latest(api, five) == ("CONTRADICTED", "link")
    assert await history(api, "seven") == [("VERIFIED", "curriculum")]


async def test_two_verified_truths_keep_their_states_and_clash_while_the_link_stands(api):
    await save(api, items("a", "b"), [edge("a", "b", "BREAKS")])
    assert (await latest(api, "b"), await clashes(api, "b")) == (("VERIFIED", "curriculum"), ["a"])
    await api.do("linkReject", link=edge("a", "b", "BREAKS"), reason="Both hold.")
    assert await clashes(api, "b") == []


async def test_a_clash_waits_for_a_curator_whose_word_settles_every_side(api, graph, command):
    seven, five, owns = ids = await taught(api, SEVEN, FIVE, OWNS_SEVEN)
    for id, variant in zip(ids, "757", strict=True):
        await read_as(graph, id, variant)
    assert await clashes(api, five) == sorted([seven, owns])
    assert {await latest(api, id) for id in ids} == {("EVIDENCED", "extraction")}

    await review(api, seven, "APPROVE")
    assert await latest(api, five) == ("CONTRADICTED", "clash")
    assert await latest(api, owns) == ("VERIFIED", "equality")
    assert [await clashes(api, id) for id in ids] == [[], [], []]
    checked = await command("db", "check", "--workspace", api.workspace)
    assert checked.returncode == 0, checked.stdout


async def test_rejecting_one_side_does_not_verify_the_other(api, graph):
    seven, five = await taught(api, SEVEN, FIVE)
    await read_as(graph, seven, "7")
    await read_as(graph, five, "5")
    await review(api, five, "REJECT")
    assert await latest(api, seven) == ("EVIDENCED", "extraction")
    assert await clashes(api, seven) == []


async def test_a_scoped_key_sees_no_clash_with_another_learners_claim(api, graph):
    (seven,), (five,) = await taught(api, SEVEN), await taught(api, FIVE, id="b", learner="ana")
    await read_as(graph, seven, "7")
    await read_as(graph, five, "5")
    assert await clashes(api, seven) == [five]
    assert await clashes(await api.with_key("LEARNER", learnerId="sam"), seven) == []


async def test_a_claim_goes_with_the_words_that_it_was_read_from(api, graph, stored):
    await save(api, [{"id": "listed", "statement": SEVEN}])
    (five,) = await taught(api, FIVE)
    await read_as(graph, "listed", "7")
    await read_as(graph, five, "5")
    assert await latest(api, five) == ("CONTRADICTED", "clash")
    await save(api, [{"id": "listed", "statement": "Stickers can be counted."}])
    assert await stored.count("Claim") == 1
    await save_chat(api, "Student: Another day\nTutor: Another matter.", replace=True)
    assert await stored.count("Claim") == 0
