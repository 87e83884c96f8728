import pytest

CHAT = {"id": "c", "learnerId": "sam", "content": "Student: Hi"}


async def post_raw(api, content):
    headers = {"Authorization": f"Bearer {api.key}", "Content-Type": "application/json"}
    return await api.http.post(f"{api.url}/graphql", content=content, headers=headers)


@pytest.mark.parametrize("path", ["healthz", "readyz"])
async def test_probes_need_no_key(root, path):
    assert (await root.http.get(f"{root.url}/{path}")).status_code == 200


@pytest.mark.parametrize(
    "body",
    [b"null", b"3", b"{", b"\xff", b"[" * 100_000, b'{"query": "\\ud800"}', b"{}", b'{"query": 1}'],
    ids=lambda body: repr(body[:20]),
)
async def test_a_malformed_body_gets_400(api, body):
    assert (await post_raw(api, body)).status_code == 400


async def test_a_body_past_the_limit_gets_413(api_with):
    api = await api_with(max_body_bytes=100)
    assert (await post_raw(api, b" " * 101)).status_code == 413


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"id": "x" * 257}, "TOO_LARGE"),
        ({"learnerId": " "}, "INVALID_INPUT"),
        ({"content": [{"role": "user", "content": "a\0b"}]}, "INVALID_INPUT"),
    ],
)
async def test_a_bad_argument_is_named_and_nothing_is_written(api, stored, change, code):
    (error,) = await api.refused("chatSave", **CHAT | change)
    assert (error["code"], error["path"]) == (code, list(change))
    assert await stored.count("Learner") == 0


async def test_a_time_needs_its_zone(api):
    document = """mutation($at: DateTime) {
        chatSave(id: "c", learnerId: "l", content: "Student: Hi", startedAt: $at) { chat { id } }
    }"""
    (error,) = (await api.post(document, at="2026-03-02T16:00:00")).json()["errors"]
    assert "zone" in error["message"]


async def test_a_query_past_the_depth_limit_never_runs(api, statements):
    statements.clear()
    document = "{ propositions { nodes { " + "dependents { nodes { " * 6 + "id" + " } }" * 7 + " }"
    body = (await api.post(document)).json()
    assert "depth" in body["errors"][0]["message"]
    assert statements == []
