import base64
import json

import pytest
from graphql import is_required_argument

from tests.support.api import graphql_schema
from tests.support.findings import teach

NESTED = """{ propositions(first: 300) { nodes { history { to }
    prerequisites { totalCount nodes { name dependents(first: 2) { nodes { name } } } }
    links(first: 2) { nodes { source { id } evidence(first: 1) { nodes { text } } } }
    evidence(first: 2) { nodes { turn { index } chat { learner { id } latestRun { id } } } }
} } }"""


async def chain(api, length, id="chat"):
    statements = [f"Step {n} of {id} holds." for n in range(length)]
    await teach(api, *statements, id=id, links=[(n, "requires", 0) for n in range(1, length)])


async def test_nested_fields_take_as_many_queries_for_300_rows_as_for_3(api, statements):
    counts = []
    for id, length in (("small", 3), ("large", 297)):
        await chain(api, length, id)
        statements.clear()
        await api.query(NESTED)
        counts.append(len(statements))
    assert counts[0] == counts[1]


async def test_pages_cover_a_list_once_even_as_it_grows(api):
    await chain(api, 5)
    seen, after = [], None
    for round in range(10):
        page = await api.get(
            "propositions",
            "edges { node { id } } pageInfo { hasNextPage endCursor }",
            first=2,
            after=after,
        )
        seen += [edge["node"]["id"] for edge in page["edges"]]
        if not page["pageInfo"]["hasNextPage"]:
            break
        after = page["pageInfo"]["endCursor"]
        if round == 0:
            await chain(api, 1, "later")
    assert len(seen) == len(set(seen)) == 6


@pytest.mark.parametrize("field", ["dependents", "links"])
async def test_a_nested_list_pages_and_counts_through_a_fragment(api, field):
    await chain(api, 4)
    id = (await api.get("propositions", "nodes { id }", first=1))["nodes"][0]["id"]
    document = f"""query($id: ID!, $after: String) {{ proposition(id: $id) {{
        list: {field}(first: 2, after: $after) {{
            ... {{ totalCount }} nodes {{ id }} pageInfo {{ hasNextPage endCursor }} }} }} }}"""
    first = (await api.query(document, id=id))["proposition"]["list"]
    rest = (await api.query(document, id=id, after=first["pageInfo"]["endCursor"]))["proposition"]
    assert (first["totalCount"], first["pageInfo"]["hasNextPage"]) == (3, True)
    assert len({each["id"] for each in first["nodes"] + rest["list"]["nodes"]}) == 3
    assert not rest["list"]["pageInfo"]["hasNextPage"]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("first: -1", "INVALID_INPUT"),
        ("first: 1001", "TOO_LARGE"),
        ('after: "é!"', "INVALID_INPUT"),
        (f'after: "{base64.b64encode(b"[{}]").decode()}"', "INVALID_INPUT"),
    ],
)
async def test_a_bad_page_is_refused_by_name(api, arguments, code):
    body = (await api.post(f"{{ propositions({arguments}) {{ totalCount }} }}")).json()
    assert body["errors"][0]["extensions"]["code"] == code


OWNERS = {
    "Query": "%s",
    "Proposition": "propositions { nodes { %s } }",
    "Learner": 'learner(id: "sam") { %s }',
    "Chat": 'chat(id: "chat") { %s }',
    "ExtractionRun": 'chat(id: "chat") { latestRun { %s } }',
    "Cohort": 'cohort(id: "class") { %s }',
}
FORGED = [["a"], [2**63 - 1, -1e308, "\0"]]


async def test_no_forged_cursor_breaks_any_list(api):
    await chain(api, 3)
    await api.do("cohortSave", id="class", learnerIds=["sam"])
    lists = [
        around % f"{name}(after: $after) {{ totalCount }}"
        for owner, around in OWNERS.items()
        for name, field in graphql_schema().type_map[owner].fields.items()
        if "after" in field.args and not any(map(is_required_argument, field.args.values()))
    ]
    assert len(lists) > 15
    broken = []
    for selection in lists:
        for key in FORGED:
            after = base64.urlsafe_b64encode(json.dumps(key).encode()).decode()
            body = (await api.post(f"query($after: String) {{ {selection} }}", after=after)).json()
            if any(each["extensions"].get("rule") != "cursor" for each in body.get("errors", ())):
                broken.append((selection, key, body["errors"][0]["message"]))
    assert broken == []
