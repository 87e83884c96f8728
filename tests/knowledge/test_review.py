import pytest

from tests.knowledge.builders import counts, edge, items, prerequisites, save
from tests.support.findings import ids_by_statement, teach
from tests.support.findings import save as save_chat

SAID = ["Halves are equal parts.", "Thirds are smaller pieces."]
REVIEWED = "proposition { state curated history { to source reason } }"


async def review(api, id, verdict, reason="Checked."):
    answer = await api.do("propositionReview", REVIEWED, id=id, verdict=verdict, reason=reason)
    return answer["proposition"]


async def test_approval_verifies_and_curates_once(api):
    (id,) = ids_by_statement(await teach(api, SAID[0])).values()
    approved = await review(api, id, "APPROVE")
    assert (approved["state"], approved["curated"]) == ("VERIFIED", True)
    assert approved["history"][1:] == [{"to": "VERIFIED", "source": "review", "reason": "Checked."}]
    assert await review(api, id, "APPROVE") == approved
    assert await api.get("proposition", "curated", id=id) == {"curated": True}


async def test_only_a_curator_revives_what_was_rejected(api, stored):
    curriculum, link = (items("a", "b"), [edge("a", "b")]), edge("a", "b")
    await save(api, *curriculum)
    assert (await review(api, "b", "REJECT"))["state"] == "CONTRADICTED"
    for count in (1, 0):
        rejected = await api.do("linkReject", "deletedCount", link=link, reason="Not needed.")
        assert rejected == {"deletedCount": count}
    before = await stored.snapshot()
    report = await save(api, *curriculum)
    assert counts(report) == [0, 0, 0, 0]
    assert [drop["rule"] for drop in report["drops"]] == ["proposition-rejected", "link-rejected"]
    assert await stored.snapshot() == before
    assert await prerequisites(api, "a") == []

    history = (await review(api, "b", "APPROVE"))["history"]
    assert [step["to"] for step in history] == ["VERIFIED", "CONTRADICTED", "VERIFIED"]
    await api.do("linkApprove", link=link, reason="Needed after all.")
    assert await prerequisites(api, "a") == ["b"]


async def test_approving_a_link_never_closes_a_cycle(api):
    await save(api, items("a", "b"), [edge("a", "b")])
    await api.do("linkReject", link=edge("a", "b"), reason="Backwards.")
    await save(api, links=[edge("b", "a")])
    (error,) = await api.refused("linkApprove", link=edge("a", "b"), reason="Or not.")
    assert (error["rule"], error["path"]) == ("cycle", ["link"])
    assert "a → b → a" in error["message"]


async def test_an_approved_link_overrules_an_extracted_one(api):
    a, b = map(ids_by_statement(await teach(api, *SAID, links=[(0, "requires", 1)])).get, SAID)
    await api.do("linkReject", link=edge(a, b), reason="Backwards.")
    await teach(api, *SAID, id="second", links=[(1, "requires", 0)])
    fields = "link { curated status reason } drops { ref rule }"
    assert await api.do("linkApprove", fields, link=edge(a, b), reason="It was right.") == {
        "link": {"curated": True, "status": "ACTIVE", "reason": "It was right."},
        "drops": [{"ref": f"{b} REQUIRES {a}", "rule": "overruled"}],
    }
    assert await prerequisites(api, b) == []


async def test_a_rejection_outlives_the_chat_that_gave_the_link(api):
    await save(api, [{"id": id, "statement": each} for id, each in zip("ab", SAID, strict=True)])
    await teach(api, *SAID, links=[(0, "requires", 1)])
    await api.do("linkReject", link=edge("a", "b"), reason="Not needed.")
    await save_chat(api, "Student: Another day\nTutor: Another matter.", replace=True)
    run = await teach(api, *SAID, id="second", links=[(0, "requires", 1)])
    assert [drop["rule"] for drop in run["drops"]] == ["link-rejected"]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("propositionReview", {"id": "a", "verdict": "APPROVE"}),
        ("linkApprove", {"link": edge("a", "b")}),
        ("linkReject", {"link": edge("a", "b")}),
    ],
)
async def test_a_review_needs_a_reason_and_something_to_review(api, name, arguments):
    assert (await api.refused(name, reason=" ", **arguments))[0]["rule"] == "blank"
    assert (await api.refused(name, reason="Why.", **arguments))[0]["code"] == "NOT_FOUND"
