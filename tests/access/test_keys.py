from datetime import timedelta

import pytest

from epigraph.core.values import now
from tests.support.findings import ids_by_statement, save, teach

VIEWER = "{ viewer { workspace role } }"


@pytest.mark.parametrize("header", [None, "", "Bearer", "Bearer wrong", "Basic dGVzdA=="])
async def test_a_request_without_a_valid_key_gets_401(root, header):
    headers = {} if header is None else {"Authorization": header}
    response = await root.http.post(f"{root.url}/graphql", json={"query": VIEWER}, headers=headers)
    assert response.status_code == 401


async def test_only_the_root_key_creates_workspaces_and_each_only_once(root, api):
    assert (await api.refused("workspaceCreate", id="mine"))[0]["code"] == "FORBIDDEN"
    assert (await root.refused("workspaceCreate", id=api.workspace))[0]["code"] == "CONFLICT"


async def test_a_key_is_stored_only_as_its_hash(api, stored):
    assert api.key not in "".join(await stored.snapshot())
    assert await stored.count("Key") == 1


async def test_a_role_limits_what_a_key_may_do(api):
    reader, writer = await api.with_key("READER"), await api.with_key("WRITER")
    chat = {"id": "c", "learnerId": "sam", "content": "Student: Hi", "extract": False}
    assert (await reader.refused("chatSave", **chat))[0]["code"] == "FORBIDDEN"
    await writer.do("chatSave", **chat)
    assert (await writer.refused("keyCreate", role="READER"))[0]["code"] == "FORBIDDEN"
    listing = (await writer.post("{ keys { totalCount } }")).json()
    assert listing["errors"][0]["extensions"]["code"] == "FORBIDDEN"


async def test_revoked_and_expired_keys_stop_working(api, monkeypatch):
    revoked = await api.with_key("READER")
    expiry = now() + timedelta(hours=1)
    expiring = await api.with_key("READER", expiresAt=expiry.isoformat())
    id = (await revoked.get("viewer", "keyId"))["keyId"]
    assert await api.do("keyRevoke", "deletedCount", id=id) == {"deletedCount": 1}
    assert (await revoked.post(VIEWER)).status_code == 401
    assert (await expiring.post(VIEWER)).status_code == 200
    monkeypatch.setattr("epigraph.access.authentication.now", lambda: expiry)
    assert (await expiring.post(VIEWER)).status_code == 401


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"role": "LEARNER"}, "INVALID_INPUT"),
        ({"role": "READER", "learnerId": "a", "cohortId": "b"}, "INVALID_INPUT"),
        ({"role": "READER", "expiresAt": "2001-01-01T00:00:00Z"}, "INVALID_INPUT"),
        ({"role": "READER", "learnerId": "nobody"}, "NOT_FOUND"),
        ({"role": "READER", "cohortId": "none"}, "NOT_FOUND"),
    ],
)
async def test_a_key_that_could_never_work_is_refused(api, stored, arguments, code):
    assert (await api.refused("keyCreate", **arguments))[0]["code"] == code
    assert await stored.count("Key") == 1


async def test_a_scoped_admin_cannot_widen_its_reach(api):
    for learner in ("sam", "kim"):
        await save(api, "Student: Hi", id=learner, learner=learner)
    scoped = await api.with_key("ADMIN", learnerId="sam")
    await scoped.with_key("LEARNER", learnerId="sam")
    for wider in ({}, {"learnerId": "kim"}):
        assert (await scoped.refused("keyCreate", role="READER", **wider))[0]["code"] == "FORBIDDEN"
    admin_id = (await api.get("viewer", "keyId"))["keyId"]
    assert (await scoped.refused("keyRevoke", id=admin_id))[0]["code"] == "NOT_FOUND"


async def test_another_workspaces_ids_look_missing(api, new_workspace):
    run = await teach(api, "Ice floats.")
    other = await new_workspace()
    ids = {"chat": "chat", "learner": "sam", "extractionRun": run["id"]}
    for name, id in (ids | {"proposition": ids_by_statement(run)["Ice floats."]}).items():
        assert await api.get(name, "id", id=id) == {"id": id}
        assert await other.get(name, "id", id=id) is None


async def test_a_learner_sees_their_own_map_and_words_alone(api):
    shared, own, other = "Ice floats.", "Ice is light.", "Ships float."
    await teach(api, shared, own, links=[(0, "requires", 1)])
    theirs = await teach(api, shared, other, id="kims", learner="kim", links=[(0, "requires", 1)])
    sam = await api.with_key("LEARNER", learnerId="sam")

    found = await sam.get(
        "propositions",
        """totalCount nodes { statement prerequisites { totalCount nodes { statement } }
            links { totalCount } evidence { totalCount nodes { chat { id } } } }""",
    )
    assert found["totalCount"] == 2
    assert {each["statement"]: each for each in found["nodes"]}[shared] == {
        "statement": shared,
        "prerequisites": {"totalCount": 1, "nodes": [{"statement": own}]},
        "links": {"totalCount": 1},
        "evidence": {"totalCount": 1, "nodes": [{"chat": {"id": "chat"}}]},
    }
    hidden = {"chat": "kims", "learner": "kim", "extractionRun": theirs["id"]}
    for name, id in (hidden | {"proposition": ids_by_statement(theirs)[other]}).items():
        assert await sam.get(name, "id", id=id) is None
