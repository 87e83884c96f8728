import pytest
from graphql import get_introspection_query

from tests.support.learning import curriculum


def nested(*sizes):
    """Propositions, their prerequisites, and so on. None is the default page."""
    text = "id"
    for level, size in reversed(list(enumerate(sizes))):
        name = "prerequisites" if level else "propositions"
        text = f"{name}{'' if size is None else f'(first: {size})'} {{ nodes {{ {text} }} }}"
    return f"{{ {text} }}"


async def broken_rule(api, document, /, **variables):
    body = (await api.post(document, **variables)).json()
    (error,) = body["errors"]
    assert error["extensions"]["code"] == "TOO_LARGE"
    assert body.get("data") is None
    return error["extensions"]["rule"]


THROUGH_FRAGMENTS = """query($n: Int! = 1000, $deep: Boolean! = true) {
  propositions(first: $n) { ...Page } }
fragment Page on PropositionConnection { edges { node { ... on Proposition {
  dependents(first: $n) { nodes { ...Leaf @include(if: $deep) } } } } } }
fragment Leaf on Proposition { prerequisites(first: $n) { nodes { id } } }"""

DOUBLING = (
    '{ proposition(id: "a") { ...F0 } } fragment F40 on Proposition { history { to } }'
    + "".join(f"fragment F{n} on Proposition {{ ...F{n + 1} ...F{n + 1} }}" for n in range(40))
)

ORDINARY = {
    "a page with prerequisites": nested(1000, None),
    "a page with every prerequisite": nested(1000, 1000),
    "two levels": nested(100, None, None),
    "the deepest allowed": nested(1, 1, 1, 1, 1, 1),
    "introspection": get_introspection_query(),
    "a heat map": """{ cohort(id: "c") { heatMap(propositionIds: ["a"], first: 1000) { nodes {
        levels met mastery learner { id misconceptions { nodes { proposition { name } } }
          frontier { nodes { proposition { name } blockedBy { name } } } } } } } }""",
    "a batch of aliases": "{"
    + " ".join(f'p{n}: proposition(id: "{n}") {{ id name state }}' for n in range(500))
    + "}",
}

EXPLOSIVE = {
    "three full pages": (nested(1000, 1000, 1000), "max-estimated-objects"),
    "default pages": (nested(*[None] * 5), "max-estimated-objects"),
    "default variables": (THROUGH_FRAGMENTS, "max-estimated-objects"),
    "aliases": (
        "{" + " ".join(f"p{n}: {nested(1000, 100)[1:-1]}" for n in range(20)) + "}",
        "max-estimated-objects",
    ),
    "a negative page as a discount": (
        f"{{ a: {nested(-1000, 1000, 1000)[1:-1]} b: {nested(1000, 1000, 1000)[1:-1]} }}",
        "max-estimated-objects",
    ),
    "doubling fragments": (DOUBLING, "max-estimated-objects"),
    "too deep": (nested(*[1] * 7), "max-query-depth"),
    "too deep to parse": (nested(*[1] * 2_000), "max-query-depth"),
    "many fields": ("{" + "a " * 10_001 + "}", "max-query-fields"),
    "one field many times": ("{" + "__typename " * 1_000 + "}", "query-repeats"),
    "many operations": (
        " ".join(f"query Q{n} {{ __typename }}" for n in range(101)),
        "document-operations",
    ),
}


@pytest.mark.parametrize("name", ORDINARY)
async def test_an_ordinary_query_runs(api, name):
    assert await api.query(ORDINARY[name])


@pytest.mark.parametrize("name", EXPLOSIVE)
async def test_an_explosive_query_never_runs(api, statements, name):
    document, rule = EXPLOSIVE[name]
    statements.clear()
    assert await broken_rule(api, document) == rule
    assert statements == []


async def test_a_remembered_query_is_weighed_again_with_other_variables(api):
    assert await api.query(THROUGH_FRAGMENTS, n=10)
    assert await api.query(THROUGH_FRAGMENTS, deep=False)
    assert await broken_rule(api, THROUGH_FRAGMENTS, n=500) == "max-estimated-objects"
    assert await broken_rule(api, THROUGH_FRAGMENTS) == "max-estimated-objects"


async def test_an_explosive_payload_stops_its_mutation(api, stored):
    deep = "prerequisites(first: 1000) { nodes { " * 3 + "id" + " } }" * 3
    document = f"""mutation {{
        curriculumSave(propositions: [{{id: "a", statement: "A holds."}}]) {{ linksAdded }}
        propositionReview(id: "a", verdict: APPROVE, reason: "Fine.") {{ proposition {{ {deep} }} }}
    }}"""
    assert await broken_rule(api, document) == "max-estimated-objects"
    assert await stored.count("Proposition") == 0


async def test_a_curriculum_can_be_written_inline_up_to_the_token_limit(api, api_with):
    items = " ".join(f'{{id: "p{n}", statement: "Step {n} holds."}}' for n in range(500))
    document = f"mutation {{ curriculumSave(propositions: [{items}]) {{ propositionsAdded }} }}"
    assert await broken_rule(await api_with(max_query_tokens=4_000), document) == "max-query-tokens"
    assert await api.query(document) == {"curriculumSave": {"propositionsAdded": 500}}


async def test_a_list_past_the_limit_is_refused_however_long(api, stored):
    (error,) = await api.refused("cohortSave", id="c", learnerIds=["a"] * 10_001)
    assert (error["rule"], error["path"]) == ("max-list-items", ["learnerIds"])
    document = 'mutation($ids: [ID!]!) { cohortSave(id: "c", learnerIds: $ids) { __typename } }'
    assert await broken_rule(api, document, ids=["a"] * 500_000) == "max-list-items"
    assert await stored.count("Cohort") == 0


async def test_an_answer_that_outgrows_the_limit_is_dropped_whole(api, api_with):
    await curriculum(api, {"top": [f"p{n}" for n in range(9)]})
    await api.do("curriculumSave", propositions=[{"id": "top", "statement": "word " * 700 + "end"}])
    small = await api_with(max_built_objects=11)
    assert len((await small.query(nested(None)))["propositions"]["nodes"]) == 10

    def aliases(field, count):
        fields = " ".join(f"a{n}: {field}" for n in range(count))
        return f'{{ proposition(id: "top") {{ {fields} }} }}'

    many_objects = aliases("prerequisites { nodes { id } }", 2)
    for document in (nested(None, None), many_objects, aliases("id", 300), aliases("statement", 4)):
        assert await broken_rule(small, document) == "max-built-objects"
    assert await small.query(nested(None))
