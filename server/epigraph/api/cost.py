"""How deep an operation goes and how much it could return, worked out before it runs.

It knows the schema only by its shape: a field with a `first` argument is a page of that size.
"""

from dataclasses import dataclass
from typing import Any

from graphql import (
    Executor,
    FieldNode,
    FragmentSpreadNode,
    GraphQLError,
    GraphQLField,
    GraphQLIncludeDirective,
    GraphQLNamedType,
    GraphQLSkipDirective,
    InlineFragmentNode,
    SelectionNode,
    SelectionSetNode,
    get_argument_values,
    get_directive_values,
    get_named_type,
    get_nullable_type,
    is_list_type,
)

from epigraph.api.documents import Document
from epigraph.core.limits import too_large
from epigraph.settings import Settings

_UNPAGED_LENGTH = 5
"""Taken for a list that has no `first`. Most are short, and the executor has the last word."""
_MOST_REMEMBERED = 64


@dataclass(frozen=True, slots=True)
class _Cost:
    """Of a selection on one object."""

    single: int = 0
    """The objects that it returns whatever the page's size."""
    per_item: int = 0
    """Those that it returns for each item, when its lists are given a length from above."""
    depth: int = 0

    def __add__(self, other: "_Cost") -> "_Cost":
        depth = max(self.depth, other.depth)
        return _Cost(self.single + other.single, self.per_item + other.per_item, depth)

    def objects(self, length: int) -> int:
        return self.single + self.per_item * length


def check_cost(document: Document, executor: Executor[Any], settings: Settings) -> None:
    """The executor holds the chosen operation, and its variables with their defaults."""
    values = executor.variable_values.coerced
    sizes = (id(executor.operation), *(each for each in values.items() if isinstance(each[1], int)))
    if sizes in document.affordable:
        return
    cost = _Estimate(executor, settings.max_page_size).of_operation()
    if cost.depth > settings.max_query_depth:
        what = f"The query's depth is {cost.depth}"
        raise too_large(what, settings.max_query_depth, "max-query-depth")
    objects = _roughly(cost.objects(_UNPAGED_LENGTH))
    if objects > settings.max_estimated_objects:
        what = f"With full pages the query would return about {objects:,} objects"
        advice = "Lower `first`, or nest fewer lists."
        raise too_large(what, settings.max_estimated_objects, "max-estimated-objects", advice)
    if len(document.affordable) < _MOST_REMEMBERED:
        document.affordable.add(sizes)


def _roughly(count: int) -> int:
    """To two figures, so that a page's wrapper never tips an estimate over."""
    return round(count, 2 - len(str(count)))


class _Estimate:
    def __init__(self, executor: Executor[Any], largest_page: int) -> None:
        self._executor = executor
        self._schema = executor.schema
        self._largest_page = largest_page
        self._fragments: dict[str, _Cost] = {}

    def of_operation(self) -> _Cost:
        operation = self._executor.operation
        return self._of(operation.selection_set, self._schema.get_root_type(operation.operation))

    def _of(self, selections: SelectionSetNode, owner: GraphQLNamedType | None) -> _Cost:
        cost = _Cost()
        for each in selections.selections:
            if each.directives and self._skipped(each):
                continue
            if isinstance(each, FieldNode):
                cost += self._of_field(each, owner)
            elif isinstance(each, InlineFragmentNode):
                named = each.type_condition and self._schema.get_type(
                    each.type_condition.name.value
                )
                cost += self._of(each.selection_set, named or owner)
            elif isinstance(each, FragmentSpreadNode):
                cost += self._of_fragment(each.name.value)
        return cost

    def _of_fragment(self, name: str) -> _Cost:
        if name not in self._fragments:
            fragment = self._executor.fragment_definitions[name]
            owner = self._schema.get_type(fragment.type_condition.name.value)
            self._fragments[name] = self._of(fragment.selection_set, owner)
        return self._fragments[name]

    def _of_field(self, node: FieldNode, owner: GraphQLNamedType | None) -> _Cost:
        # Introspection's fields are in no type. graphql-core bounds their depth itself.
        field = getattr(owner, "fields", {}).get(node.name.value)
        if field is None or node.selection_set is None:
            return _Cost()
        inside = self._of(node.selection_set, get_named_type(field.type))
        page, depth = self._page_size(field, node), inside.depth + 1
        if not is_list_type(get_nullable_type(field.type)):
            return _Cost(1 + inside.objects(_UNPAGED_LENGTH if page is None else page), 0, depth)
        item = 1 + inside.objects(_UNPAGED_LENGTH)
        return _Cost(0, item, depth) if page is None else _Cost(item * page, 0, depth)

    def _page_size(self, field: GraphQLField, node: FieldNode) -> int | None:
        """A size out of range is for the field to refuse, by name."""
        if "first" not in field.args:
            return None
        try:
            first = get_argument_values(field, node, self._executor.variable_values).get("first")
        except GraphQLError:
            return 0
        return self._largest_page if first is None else max(0, min(int(first), self._largest_page))

    def _skipped(self, node: SelectionNode) -> bool:
        variables = self._executor.variable_values
        skip = get_directive_values(GraphQLSkipDirective, node, variables)
        include = get_directive_values(GraphQLIncludeDirective, node, variables)
        return bool(skip and skip["if"]) or bool(include and not include["if"])
