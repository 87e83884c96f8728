"""Keeping long calculations off the event loop, which answers every other request."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

FEW = 32
"""So few items take less time than a thread takes to start on them and to report back."""


async def off_loop(items: int, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """In a thread, unless it is over only a few items of bounded size."""
    return work(*args, **kwargs) if items <= FEW else await asyncio.to_thread(work, *args, **kwargs)
