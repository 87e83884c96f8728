"""Fails if a client of one schema could break on another: `check_schema.py OLD NEW`."""

import sys
from pathlib import Path

from graphql import DangerousChangeType, build_schema, find_breaking_changes, find_dangerous_changes


def breaking_changes(released: str, current: str) -> list[str]:
    """A changed default counts: the same query would get another answer."""
    old, new = build_schema(released), build_schema(current)
    defaults = [
        change
        for change in find_dangerous_changes(old, new)
        if change.type is DangerousChangeType.ARG_DEFAULT_VALUE_CHANGE
    ]
    return [change.description for change in [*find_breaking_changes(old, new), *defaults]]


if __name__ == "__main__":
    released, current = map(Path, sys.argv[1:])
    if changes := breaking_changes(released.read_text(), current.read_text()):
        advice = "Add and deprecate instead. If the break is meant, run: make released"
        sys.exit("\n".join([f"{current} breaks clients of {released}:", *changes, advice]))
