"""The schema, assembled. `python -m epigraph.api.schema` prints it."""

import importlib
import pkgutil
from datetime import datetime

import strawberry
from graphql import GraphQLError, GraphQLSchema, lexicographic_sort_schema, print_schema
from strawberry.scalars import JSON
from strawberry.schema.config import StrawberryConfig

from epigraph.api import features
from epigraph.api.inputs import build_inputs_once
from epigraph.api.toolkit.fields import Mutation, Query, Subscription
from epigraph.core.values import to_utc


def _parse_instant(value: object) -> datetime:
    try:
        moment = datetime.fromisoformat(value) if isinstance(value, str) else None
        if moment and moment.tzinfo:
            return to_utc(moment)
    except ValueError:
        pass
    raise GraphQLError("Write a time with its zone, such as 2026-03-02T16:00:00Z.")


def _format_instant(moment: datetime) -> str:
    return to_utc(moment).isoformat()


_SCALARS: dict[object, strawberry.types.scalar.ScalarDefinition] = {
    datetime: strawberry.scalar(
        name="DateTime",
        description="An instant. Input needs a zone; output is UTC.",
        serialize=_format_instant,
        parse_value=_parse_instant,
    ),
    JSON: strawberry.scalar(name="JSON", description="Any JSON value."),
}


def build_schema() -> GraphQLSchema:
    """Strawberry builds it, and `operations` runs it on graphql-core directly."""
    for feature in pkgutil.iter_modules(features.__path__):
        importlib.import_module(f"{features.__name__}.{feature.name}")
    config = StrawberryConfig(scalar_map=_SCALARS)
    schema = strawberry.Schema(Query, Mutation, Subscription, config=config)._schema
    build_inputs_once(schema)
    return schema


if __name__ == "__main__":
    print(print_schema(lexicographic_sort_schema(build_schema())))
