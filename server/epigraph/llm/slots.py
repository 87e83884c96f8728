"""A cap on concurrent calls that is fair between workspaces."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairSlots:
    """A semaphore that serves waiting workspaces in turn, and each one's calls in order."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def hold(self, workspace: str) -> AsyncIterator[None]:
        await self._acquire(workspace)
        try:
            yield
        finally:
            self._release()

    async def _acquire(self, workspace: str) -> None:
        if self._free:
            self._free -= 1
            return
        granted = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(workspace, deque()).append(granted)
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():  # The slot came just before the cancellation.
                self._release()
            raise

    def _release(self) -> None:
        while self._waiting:
            workspace = next(iter(self._waiting))
            queue = self._waiting.pop(workspace)
            waiter = queue.popleft()
            if queue:
                self._waiting[workspace] = queue  # A dict keeps order, so this is the back.
            if not waiter.cancelled():
                waiter.set_result(None)
                return
        self._free += 1
