"""Pieces shared by the JSON shapes that apps send."""

from collections.abc import Mapping
from typing import Any, TypeVar

import orjson
from pydantic import ConfigDict, ValidationError

from epigraph.core.errors import EpigraphError, ErrorCode, shape_problems
from epigraph.core.values import Frozen

_PROBLEMS_SHOWN = 5


class Wire(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)


W = TypeVar("W", bound=Wire)
Path = tuple[str | int, ...]


def parse(shape: type[W], value: object, path: Path) -> W:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        problems = shape_problems(error, ErrorCode.INVALID_INPUT, *path)
        raise EpigraphError.of(problems[:_PROBLEMS_SHOWN]) from None


def unreadable(message: str, rule: str, path: Path = ("content",)) -> EpigraphError:
    return EpigraphError(ErrorCode.INVALID_INPUT, message, path=path, rule=rule)


def decoded(value: Any) -> Any:
    """Tool payloads often travel as JSON inside a string."""
    if isinstance(value, str):
        try:
            return orjson.loads(value)
        except orjson.JSONDecodeError:
            pass
    return value


def listed(value: object) -> list[Any]:
    """A list as it is, one value as a list of one, and null as an empty list."""
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def words_of(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def fields_of(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}
