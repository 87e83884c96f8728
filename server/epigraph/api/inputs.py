"""Input objects, made by graphql-core as it checks them.

Strawberry would go over every value again, working out its field's name and type each time, which
takes a fifth of the time of a large batch of attempts.
"""

from collections.abc import Callable
from typing import Any

import strawberry
from graphql import (
    GraphQLField,
    GraphQLInputObjectType,
    GraphQLObjectType,
    GraphQLSchema,
    get_named_type,
    is_input_object_type,
)

_DEFINITION = "strawberry-definition"


def build_inputs_once(schema: GraphQLSchema) -> None:
    for kind in schema.type_map.values():
        if isinstance(kind, GraphQLInputObjectType):
            _name_as_in_python(kind.fields)
            kind.out_type = _constructor(kind.extensions[_DEFINITION].origin)  # type: ignore[method-assign, assignment]
        elif isinstance(kind, GraphQLObjectType):
            for field in kind.fields.values():
                if any(is_input_object_type(get_named_type(a.type)) for a in field.args.values()):
                    _name_as_in_python(field.args)
                    field.resolve = _unconverted(field)


def _name_as_in_python(inputs: dict[str, Any]) -> None:
    for each in inputs.values():
        each.out_name = each.extensions[_DEFINITION].python_name


def _constructor(cls: type) -> Callable[[dict[str, Any]], Any]:
    return lambda values: cls(**values)


def _unconverted(field: GraphQLField) -> Callable[..., Any]:
    definition = field.extensions[_DEFINITION]
    resolver = definition.base_resolver

    def resolve(root: Any, info: Any, /, **arguments: Any) -> Any:
        if resolver.root_parameter:
            arguments["root"] = root
        return resolver(info=strawberry.Info(info, definition), **arguments)

    return resolve
