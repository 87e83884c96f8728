"""The schema, assembled. `python -m epigraph.api.schema` prints it."""

import importlib
import logging
import pkgutil
from datetime import datetime
from typing import Any

import strawberry
from graphql import ASTValidationRule, GraphQLError, lexicographic_sort_schema, print_schema
from strawberry.exceptions import MissingQueryError
from strawberry.extensions import (
    AddValidationRules,
    MaxTokensLimiter,
    ParserCache,
    ValidationCache,
)
from strawberry.extensions.query_depth_limiter import create_validator
from strawberry.scalars import JSON
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.exceptions import CannotGetOperationTypeError
from strawberry.types import ExecutionContext, ExecutionResult
from strawberry.types.graphql import OperationType

from epigraph.api import features
from epigraph.api.toolkit.fields import Mutation, Query, Subscription
from epigraph.core.errors import EpigraphError
from epigraph.core.logs import log_bug
from epigraph.core.values import to_utc
from epigraph.settings import Settings

_MOST_TOKENS = 1_000  # Validation is quadratic in repeated fields.

logger = logging.getLogger(__name__)


class Schema(strawberry.Schema):
    async def execute(self, *arguments: Any, **options: Any) -> ExecutionResult:
        """Strawberry would run a subscription sent over HTTP as if it were a query."""
        allowed = set(options.pop("allowed_operation_types", None) or OperationType)
        options["allowed_operation_types"] = allowed - {OperationType.SUBSCRIPTION}
        return await super().execute(*arguments, **options)

    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        """The one place that decides what a client learns of a failure."""
        for error in errors:
            cause = error.original_error
            if isinstance(cause, EpigraphError):
                error.extensions = cause.problems[0].model_dump(exclude={"message"})
            elif isinstance(cause, CannotGetOperationTypeError):
                error.message = cause.as_http_error_reason()
            elif cause is not None and not isinstance(cause, GraphQLError | MissingQueryError):
                log_bug(logger, cause)
                error.message = "Something went wrong inside Epigraph. Its log has the details."
                error.extensions = {"code": "INTERNAL"}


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


def build_schema(settings: Settings) -> Schema:
    for feature in pkgutil.iter_modules(features.__path__):
        importlib.import_module(f"{features.__name__}.{feature.name}")
    # Made once: a new rule class for each request would defeat the validation cache.
    rules: list[type[ASTValidationRule]] = [create_validator(settings.max_query_depth, None, None)]
    return Schema(
        Query,
        Mutation,
        Subscription,
        config=StrawberryConfig(scalar_map=_SCALARS),
        extensions=[
            lambda: MaxTokensLimiter(_MOST_TOKENS),
            lambda: AddValidationRules(rules),
            ParserCache,
            ValidationCache,
        ],
    )


if __name__ == "__main__":
    print(print_schema(lexicographic_sort_schema(build_schema(Settings())._schema)))
