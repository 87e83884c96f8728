"""A faster way to the answers that the standard executor gives.

- A field that only copies a scalar, or a list of scalars, skips graphql-core's machinery.
- A query for propositions and their prerequisites takes one statement and calls no resolver.

Whatever is at all unusual takes the standard way, which alone knows the rules of access, the
limits and the errors. `tests/api/test_shortcuts.py` holds the two to the same answers.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from math import prod
from typing import Any

import orjson
from graphql import (
    GraphQLError,
    GraphQLObjectType,
    get_argument_values,
    get_named_type,
    get_nullable_type,
    is_enum_type,
    is_leaf_type,
    is_list_type,
)
from graphql.pyutils import Path

from epigraph.api.executor import CountingExecutor
from epigraph.core.errors import EpigraphError
from epigraph.core.limits import check_id, check_storable
from epigraph.core.paging import decode_cursor, encode_cursor
from epigraph.knowledge.propositions import TREE_DEPTH, load_trees

_STORED_AS_SHOWN = {"id", "name", "statement", "kind", "aliases", "state", "curated", "retired"}

Row = Sequence[Any]
"""A proposition's id, the values asked of it, and the rows of its prerequisites."""


class _UnusualError(Exception):
    """This one is for the standard way."""


@dataclass
class _Level:
    """What a query asks at one depth of the tree."""

    first: int
    fields: list[str] = field(default_factory=list)


class ShortcutExecutor(CountingExecutor):
    def execute_field(
        self, parent_type: Any, source: Any, details: Any, path: Any, position: Any
    ) -> Any:
        if copied := _copied_field(parent_type, details[0].node.name.value):
            attribute, leaf_type, is_list = copied
            try:
                value = getattr(source, attribute)
                if value is not None and not is_list:
                    return self.complete_leaf_value(leaf_type, value)
                if type(value) is list and is_list:
                    return self._complete_leaves(leaf_type, value, path)
            except Exception:
                pass  # The standard way meets the same fault, and reports it.
        return super().execute_field(parent_type, source, details, path, position)

    def _complete_leaves(self, item_type: Any, values: list[Any], path: Any) -> list[Any]:
        leaf_type = get_nullable_type(item_type)
        if leaf_type is not item_type and None in values:
            raise _UnusualError
        self.count_values(len(values), path)
        complete: Callable[[Any], Any]
        if is_enum_type(leaf_type):
            complete = cache(leaf_type.coerce_output_value)
        elif leaf_type.name in ("Boolean", "Int", "Float"):
            complete = leaf_type.coerce_output_value
        else:
            complete = partial(self.complete_leaf_value, leaf_type)  # Which counts long texts.
        return [None if each is None else complete(each) for each in values]

    def execute_root_grouped_field_set(
        self, root_type: Any, root: Any, fields: Any, serially: bool, position: Any
    ) -> Any:
        def standard() -> Any:
            return CountingExecutor.execute_root_grouped_field_set(
                self, root_type, root, fields, serially, position
            )

        try:
            tree = _Tree(self, root_type, fields)
        except (_UnusualError, EpigraphError, GraphQLError):
            return standard()

        async def answer() -> Any:
            with suppress(_UnusualError):
                return await tree.answer()
            result = standard()
            return await result if self.is_awaitable(result) else result

        return answer()


@cache
def _copied_field(owner: GraphQLObjectType, name: str) -> tuple[str, Any, bool] | None:
    """For a field of scalars with no resolver: its attribute, their type, and if it is a list."""
    found = owner.fields.get(name)
    definition = found and found.extensions.get("strawberry-definition")
    if not (found and definition and definition.is_basic_field):
        return None
    outer: Any = get_nullable_type(found.type)
    inner: Any = outer.of_type if is_list_type(outer) else outer
    if not is_leaf_type(get_nullable_type(inner)):
        return None
    return definition.python_name, inner, is_list_type(outer)


class _Tree:
    """An operation whose one field is `proposition` or `propositions`, planned as one statement."""

    def __init__(self, executor: CountingExecutor, root: GraphQLObjectType, fields: Any) -> None:
        self._executor, self._root = executor, root
        self._settings = executor.context_value.settings
        if len(fields) != 1 or root is not executor.schema.query_type:
            raise _UnusualError
        ((self._key, self._details),) = fields.items()
        self._levels: list[_Level] = []
        self._id: str | None = None
        self._after: str | None = None
        self._show: Callable[[list[Row]], Any]
        name = self._details[0].node.name.value
        if name == "proposition":
            self._id = self._arguments(root, self._details)["id"]
            check_storable(self._id, ())
            check_id(self._id, self._settings.max_id_length, ())
            self._levels.append(_Level(first=1))
            proposition = self._plan_proposition(root, self._details, 0)
            self._show = lambda rows: proposition(rows[0])
        elif name == "propositions":
            after = self._arguments(root, self._details).get("after")
            if not isinstance(key := decode_cursor(after)[0] if after else "", str):
                raise _UnusualError
            self._after = key
            self._show = self._plan_page(root, self._details, 0)
        else:
            raise _UnusualError
        if prod(level.first + 1 for level in self._levels) > self._settings.max_built_objects:
            raise _UnusualError

    async def answer(self) -> dict[str, Any]:
        levels = [(level.first + 1, level.fields) for level in self._levels]
        try:
            rows = await load_trees(
                self._executor.context_value.graph, self._id, self._after, levels
            )
        except EpigraphError as error:
            # Asking again would double the wait for a database that is away.
            kind = self._root.fields[self._details[0].node.name.value].type
            path = Path(None, self._key, self._root.name)
            self._executor.handle_field_error(error, kind, self._details, path)
            return {self._key: None}
        if self._id and not rows:
            raise _UnusualError  # It may have been unified into another.
        data = {self._key: self._show(rows)}
        if not self._executor.is_surely_small(orjson.dumps(data)):
            raise _UnusualError
        return data

    def _plan_proposition(self, owner: Any, details: Any, depth: int) -> Callable[[Row], Any]:
        kind, selected = self._selected(owner, details)
        blank: dict[str, Any] = dict.fromkeys(key for key, _ in selected.values())
        keys, below_key, show_below = [], "", None
        for name, (key, inner) in selected.items():
            if name in _STORED_AS_SHOWN:
                keys.append(key)
                self._levels[depth].fields.append(name)
            elif name == "__typename":
                blank[key] = kind.name
            elif name == "prerequisites" and depth < TREE_DEPTH:
                below_key, show_below = key, self._plan_page(kind, inner, depth + 1)
            else:
                raise _UnusualError

        def show(row: Row) -> dict[str, Any]:
            if row[1] is None or None in row[1]:
                raise _UnusualError
            shown = blank.copy()
            shown.update(zip(keys, row[1], strict=True))
            if show_below:
                shown[below_key] = show_below(row[2])
            return shown

        return show

    def _plan_page(self, owner: Any, details: Any, depth: int) -> Callable[[list[Row]], Any]:
        arguments = self._arguments(owner, details)
        first = arguments.pop("first")
        filters = [
            v for name, v in arguments.items() if v is not None and (depth or name != "after")
        ]
        if filters or not 0 < first <= self._settings.max_page_size:
            raise _UnusualError
        self._levels.append(_Level(first))
        kind, selected = self._selected(owner, details)
        parts = [
            (key, self._plan_part(kind, name, inner, depth))
            for name, (key, inner) in selected.items()
        ]

        def show(rows: list[Row]) -> dict[str, Any]:
            # Rows that are not shown must be visible too, for they are counted.
            if any(row[1] is None for row in rows):
                raise _UnusualError
            return {key: part(rows) for key, part in parts}

        return show

    def _plan_part(
        self, page_type: Any, name: str, details: Any, depth: int
    ) -> Callable[[list[Row]], Any]:
        first = self._levels[depth].first
        if name == "nodes":
            proposition = self._plan_proposition(page_type, details, depth)
            return lambda rows: [proposition(row) for row in rows[:first]]
        if name == "pageInfo":
            kind, selected = self._selected(page_type, details)
            return lambda rows: _page_info(kind.name, selected, rows, first)
        if name == "totalCount" and depth:
            return lambda rows: _count(rows, first)
        if name == "__typename":
            return lambda _: page_type.name
        raise _UnusualError

    def _selected(self, owner: Any, details: Any) -> tuple[Any, dict[str, tuple[str, Any]]]:
        """A field's type, and by name what is selected of it, with its key in the answer."""
        kind: Any = get_named_type(owner.fields[details[0].node.name.value].type)
        fields = self._executor.collect_subfields(kind, details)[0]
        selected = {each[0].node.name.value: (key, each) for key, each in fields.items()}
        if len(selected) < len(fields):
            raise _UnusualError
        return kind, selected

    def _arguments(self, owner: Any, details: Any) -> dict[str, Any]:
        node = details[0].node
        return get_argument_values(
            owner.fields[node.name.value], node, self._executor.variable_values
        )


def _page_info(typename: str, selected: dict[str, Any], rows: list[Row], first: int) -> Any:
    values = {
        "hasNextPage": len(rows) > first,
        "endCursor": encode_cursor((rows[:first][-1][0],)) if rows else None,
        "__typename": typename,
    }
    return {key: values[name] for name, (key, _) in selected.items()}


def _count(rows: list[Row], first: int) -> int:
    if len(rows) > first:
        raise _UnusualError
    return len(rows)
