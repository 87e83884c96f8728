"""Applying a user's choice of headers to a table's columns."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from epigraph.core.tables import Column


def choose_headers(
    columns: Iterable[Column], headers: Mapping[str, str], option: str = "--{}-column"
) -> list[Column]:
    """An empty header leaves an optional column unread."""
    return [
        replace(
            column,
            header=headers.get(column.name) or None,
            option=option.format(column.name.replace(" ", "-")),
        )
        for column in columns
        if column.required or headers.get(column.name) != ""
    ]
