"""The subset of JSON Schema that Gemini, OpenAI's strict mode and llama.cpp all enforce."""

from functools import cache
from typing import Any

import orjson
from pydantic import BaseModel

Schema = dict[str, Any]


def wire_schema(output: type[BaseModel]) -> Schema:
    """`output` with references inlined, every field required and no other field allowed.

    Bounds, patterns and defaults are left out; pydantic applies them to the reply. A type that has
    no portable form (a dict, a fixed tuple, recursion) is a `TypeError`.
    """
    fresh: Schema = orjson.loads(_written(output))
    return fresh


@cache
def _written(output: type[BaseModel]) -> bytes:
    """It takes milliseconds to work out. Kept as text, which no caller can change."""
    schema = output.model_json_schema()
    return orjson.dumps(_portable(schema, schema.get("$defs", {}), within=()))


def _portable(node: Schema, definitions: Schema, within: tuple[str, ...]) -> Schema:
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        if name in within:
            raise TypeError(f"{name} is recursive, which has no portable schema.")
        siblings = {key: value for key, value in node.items() if key != "$ref"}
        return _portable(definitions[name] | siblings, definitions, (*within, name))

    kept: Schema = {key: node[key] for key in ("type", "description", "enum") if key in node}
    if "const" in node:
        kept["enum"] = [node["const"]]
    if choices := node.get("anyOf") or node.get("oneOf"):
        kept["anyOf"] = [_portable(choice, definitions, within) for choice in choices]
    elif "properties" in node:
        fields = node["properties"]
        kept["properties"] = {name: _portable(fields[name], definitions, within) for name in fields}
        kept["required"] = list(fields)
        kept["additionalProperties"] = False
    elif "items" in node and "prefixItems" not in node:
        kept["items"] = _portable(node["items"], definitions, within)
    elif node.get("type") in (None, "object", "array"):
        raise TypeError(f"{node.get('title', 'A field')} has no portable schema.")
    return kept
