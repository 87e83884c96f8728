from typing import Literal

import pytest
from pydantic import Field, create_model

from epigraph.core.values import Frozen
from epigraph.llm import wire_schema


class Part(Frozen):
    title: Literal["only"] = "only"


class Whole(Frozen):
    main_part: Part
    """The main one."""
    default: tuple[str, ...] | None = Field(None, max_length=3)


class Tree(Frozen):
    children: list["Tree"]


def test_inlines_references_requires_every_field_and_leaves_out_bounds():
    closed = {"type": "object", "additionalProperties": False}
    part = {"properties": {"title": {"type": "string", "enum": ["only"]}}, "required": ["title"]}
    assert wire_schema(Whole) == closed | {
        "required": ["mainPart", "default"],
        "properties": {
            "mainPart": closed | part | {"description": "The main one."},
            "default": {
                "anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "null"}]
            },
        },
    }


@pytest.mark.parametrize("kind", [dict[str, int], tuple[int, str], object, Tree])
def test_refuses_what_no_provider_enforces(kind):
    with pytest.raises(TypeError, match="portable"):
        wire_schema(create_model("Odd", field=kind))
