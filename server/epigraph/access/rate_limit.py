"""How often a key may ask."""

import math
import time
from collections.abc import Callable

from epigraph.access.model import Caller
from epigraph.core.errors import EpigraphError, ErrorCode

_WINDOW_SECONDS = 60


class RateLimitedError(EpigraphError):
    def __init__(self, limit: int, retry_after: int) -> None:
        message = (
            f"This key has passed the limit of {limit:,} requests a minute"
            f" (EPIGRAPH_MAX_REQUESTS_PER_MINUTE). Try again in {retry_after} s."
        )
        super().__init__(ErrorCode.RATE_LIMITED, message, rule="max-requests-per-minute")
        self.retry_after = retry_after


class RateLimit:
    """A bucket for each key that holds a minute's requests, and refills evenly.

    It lives in this process: a shared one would cost every request a write.
    """

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._buckets: dict[tuple[str, str], tuple[float, float]] = {}
        """What was left in each, and when."""
        self._swept_at = clock()

    def admit(self, caller: Caller) -> None:
        moment, key, size = self._clock(), (caller.workspace, caller.key_id), self._per_minute
        left, since = self._buckets.get(key, (size, moment))
        left = min(size, left + (moment - since) * size / _WINDOW_SECONDS)
        if left < 1:
            raise RateLimitedError(size, math.ceil((1 - left) * _WINDOW_SECONDS / size))
        self._buckets[key] = (left - 1, moment)
        if moment - self._swept_at > _WINDOW_SECONDS:
            self._forget_full_buckets(moment)

    def _forget_full_buckets(self, moment: float) -> None:
        recent = moment - _WINDOW_SECONDS
        self._buckets = {key: each for key, each in self._buckets.items() if each[1] > recent}
        self._swept_at = moment
