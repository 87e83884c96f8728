"""Room on disk for more than memory should hold."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from typing import Any, TypeVar

T = TypeVar("T")

_CACHE_KILOBYTES = 16_000


class Scratch(sqlite3.Connection):
    """Tables with a small cache, in a temporary file that goes when nothing refers to them.

    Any thread may use them, but only one at a time.
    """

    def __init__(self, schema: str) -> None:
        super().__init__("", check_same_thread=False)
        self.executescript(f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        self.executescript(schema)

    def __del__(self) -> None:
        self.close()

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(query, parameters).fetchone()
        return row[0] if row else None

    def slices(self, size: int, query: str, *parameters: object) -> Iterator[list[Any]]:
        rows = self.execute(query, parameters)
        while found := rows.fetchmany(size):
            yield found


async def in_thread(slices: Iterator[T]) -> AsyncIterator[T]:
    """Makes each in a thread, so that the server goes on answering."""
    while (each := await asyncio.to_thread(lambda: next(slices, None))) is not None:
        yield each
