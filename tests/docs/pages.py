"""The GraphQL examples on a Markdown page, and the answers printed after them."""

import json
import re
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ANY = "…"

_BLOCK_OR_HEADING = re.compile(r"^ *```(\w*)\n(.*?)^ *```$|^#+ ", re.MULTILINE | re.DOTALL)


class Example(NamedTuple):
    line: int
    document: str
    answer: Any
    """The next block under the same heading, if that is JSON."""


def examples_in(text):
    blocks = list(_BLOCK_OR_HEADING.finditer(text))
    return [
        Example(
            text.count("\n", 0, block.start()) + 1,
            dedent(block[2]),
            json.loads(after[2]) if after and after[1] == "json" else None,
        )
        for block, after in zip(blocks, [*blocks[1:], None], strict=False)
        if block[1] == "graphql"
    ]


def matches(printed, actual):
    """`…` stands for any value, for part of a string, for items of a list, or for more keys."""
    match printed, actual:
        case "…", _:
            return True
        case str(), str():
            pattern = ".*".join(map(re.escape, printed.split(ANY)))
            return re.fullmatch(pattern, actual, re.DOTALL) is not None
        case ["…", *rest], list():
            return any(matches(rest, actual[skipped:]) for skipped in range(len(actual) + 1))
        case [first, *rest], [actual_first, *actual_rest]:
            return matches(first, actual_first) and matches(rest, actual_rest)
        case dict(), dict():
            named = printed.keys() - {ANY}
            complete = named <= actual.keys() if ANY in printed else named == actual.keys()
            return complete and all(matches(printed[key], actual[key]) for key in named)
    return printed == actual and isinstance(printed, bool) == isinstance(actual, bool)
