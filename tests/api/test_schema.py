import pytest
from graphql import build_schema, find_breaking_changes, is_introspection_type

from scripts.check_schema import breaking_changes
from tests.support.api import graphql_schema
from tests.support.samples import FIXTURES

CONTRACT = build_schema((FIXTURES / "contract.graphql").read_text())


def test_the_schema_never_departs_from_the_contract():
    assert [each.description for each in find_breaking_changes(CONTRACT, graphql_schema())] == []


def test_every_field_has_a_description():
    undescribed = [
        f"{kind.name}.{name}"
        for kind in graphql_schema().type_map.values()
        if not is_introspection_type(kind)
        for name, field in getattr(kind, "fields", {}).items()
        if not field.description
    ]
    assert undescribed == []


@pytest.mark.parametrize(
    ("fields", "breaks"),
    [
        ("page(first: Int = 5): Int!  other: Int", False),
        ("page(first: Int = 5, after: String): Int!", False),
        ("other: Int", True),
        ("page(first: Int = 5): Int", True),
        ("page(first: Int = 5, after: String!): Int!", True),
        ("page(first: Int = 9): Int!", True),
    ],
)
def test_the_release_check_lets_the_schema_grow_and_nothing_else(fields, breaks):
    released = "type Query { page(first: Int = 5): Int! }"
    assert bool(breaking_changes(released, f"type Query {{ {fields} }}")) is breaks
