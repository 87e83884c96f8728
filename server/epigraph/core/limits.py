"""Limits on what is stored or shown, wherever it comes from."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from epigraph.core.errors import EpigraphError, ErrorCode

T = TypeVar("T")

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def check_storable(text: str, path: Iterable[str | int]) -> None:
    if found := _UNSTORABLE.search(text):
        what = "a NUL character" if found[0] == "\0" else "half of a surrogate pair"
        message = f"The text holds {what} at position {found.start()}. Check its encoding."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, path=path, rule="text-encoding")


def check_id(id: str, limit: int, path: Iterable[str | int]) -> None:
    if not id.strip():
        raise EpigraphError(ErrorCode.INVALID_INPUT, "An id is blank.", path=path, rule="blank")
    check_length(id, "An id", limit, "max-id-length", path)


def check_length(text: str, what: str, limit: int, rule: str, path: Iterable[str | int]) -> None:
    if len(text) > limit:
        raise too_large(f"{what} has {len(text):,} characters", limit, rule, path=path)


def too_large(
    what: str, limit: int, rule: str, advice: str = "", *, path: Iterable[str | int] = ()
) -> EpigraphError:
    """`rule` is the name of the setting that holds the limit."""
    setting = "EPIGRAPH_" + rule.upper().replace("-", "_")
    message = f"{what}, and the limit is {limit:,} ({setting}). {advice}".rstrip()
    return EpigraphError(ErrorCode.TOO_LARGE, message, path=path, rule=rule)


def within(budget: int, items: Iterable[T], size: Callable[[T], int]) -> list[T]:
    """The items that fit, taken in order."""
    kept = []
    for item in items:
        if (cost := size(item)) <= budget:
            kept.append(item)
            budget -= cost
    return kept
