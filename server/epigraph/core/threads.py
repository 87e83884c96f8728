"""Keeping long calculations off the event loop, which answers every other request."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

FEW = 32
"""So few items take less time than a thread takes to start on them and to report back."""


def off_loop(items: int, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
    """In a thread, unless it is over only a few items of bounded size.

    It starts at once, so it can go on while the caller waits for Neo4j.
    """
    loop = asyncio.get_running_loop()
    if items > FEW:
        return loop.run_in_executor(None, partial(work, *args, **kwargs))
    done: asyncio.Future[T] = loop.create_future()
    done.set_result(work(*args, **kwargs))
    return done
