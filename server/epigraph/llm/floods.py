"""Stops reading a reply that is far too long. Left alone, both SDKs would read it to its end."""

from collections.abc import AsyncIterator, Awaitable, Callable

import httpx2

from epigraph.llm.failures import Failure, ModelError
from epigraph.settings import Settings

# Room for long tokens, escaped as JSON, and for whatever a provider sends around them.
_BYTES_PER_TOKEN, _ENVELOPE_BYTES = 100, 100_000


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, limit: int) -> None:
        self._stream, self._left = stream, limit

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._left -= len(chunk)
            if self._left < 0:
                raise ModelError(Failure.REPLY_TOO_LONG)
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def flood_guard(settings: Settings) -> dict[str, list[Callable[..., Awaitable[None]]]]:
    """The `event_hooks` of an HTTP client."""
    limit = settings.model_max_output_tokens * _BYTES_PER_TOKEN + _ENVELOPE_BYTES

    async def bound(response: httpx2.Response) -> None:
        if isinstance(response.stream, httpx2.AsyncByteStream):
            response.stream = _Bounded(response.stream, limit)

    return {"response": [bound]}
