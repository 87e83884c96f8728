"""Keyset paging: a cursor is the sort key of the last item seen."""

import base64
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import orjson

from epigraph.core.errors import EpigraphError, ErrorCode

T = TypeVar("T")
U = TypeVar("U")
SortKey = tuple[str | int | float, ...]


@dataclass(frozen=True, slots=True)
class PageRequest:
    first: int
    after: SortKey = ()
    count: bool = False
    """Whether the caller asked for the total, which can cost more than the page."""

    @property
    def parameters(self) -> dict[str, Any]:
        """For a statement that pages. One row more than asked shows whether a page follows."""
        return {"limit": self.first + 1, "after": self.after, "count": self.count}

    def page(self, found: Mapping[str, Any] | None, build: Callable[[Any], T]) -> "Page[T]":
        """Reads a statement's `{rows: [[sortKey, item], ...], total}`."""
        rows = found["rows"] if found else []
        shown = rows[: self.first]
        return Page(
            items=[build(item) for _, item in shown],
            keys=[key for key, _ in shown],
            has_next=len(rows) > self.first,
            total=found["total"] if found else 0,
        )

    def pages(
        self, found: Iterable[Mapping[str, Any]], build: Callable[[Any], T]
    ) -> "dict[str, Page[T]]":
        """Reads one `{id, rows, total}` for each parent of a nested field."""
        return {each["id"]: self.page(each, build) for each in found}

    def slice(self, items: Iterable[T], key: Callable[[T], SortKey]) -> "Page[T]":
        """Pages what was worked out in Python."""
        ordered = sorted(((key(item), item) for item in items), key=lambda row: row[0])
        try:
            rows = [row for row in ordered if row[0] > self.after]
        except TypeError:
            raise _bad_cursor() from None
        return self.page({"rows": rows, "total": len(ordered)}, lambda item: item)

    def of_ids(self, ids: Iterable[str]) -> "Page[str]":
        return self.slice(ids, lambda id: (id,))


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: list[T]
    keys: list[SortKey]
    has_next: bool
    total: int | None
    """None unless the request asked for it."""

    def with_items(self, items: Iterable[U]) -> "Page[U]":
        return Page(list(items), self.keys, self.has_next, self.total)

    def filled(self, found: Mapping[T, U]) -> "Page[U]":
        """A page of ids as a page of what they name, less any that has gone meanwhile."""
        kept = [(key, id) for key, id in zip(self.keys, self.items, strict=True) if id in found]
        return Page(
            [found[id] for _, id in kept], [key for key, _ in kept], self.has_next, self.total
        )


def encode_cursor(key: SortKey) -> str:
    return base64.urlsafe_b64encode(orjson.dumps(key)).decode()


def decode_cursor(cursor: str) -> SortKey:
    try:
        key = orjson.loads(base64.urlsafe_b64decode(cursor))
    except ValueError:
        raise _bad_cursor() from None
    if not (isinstance(key, list) and key and all(map(_is_sortable, key))):
        raise _bad_cursor()
    return tuple(key)


def _is_sortable(value: object) -> bool:
    return isinstance(value, str | float) or (type(value) is int and abs(value) < 2**63)


def _bad_cursor() -> EpigraphError:
    message = "`after` is not a cursor of this list. Pass an `endCursor` that it returned."
    return EpigraphError(ErrorCode.INVALID_INPUT, message, path=["after"], rule="cursor")
