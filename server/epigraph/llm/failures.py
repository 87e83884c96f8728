"""The ways in which a model call fails.

Messages are fixed text. A provider's own can echo the key or the prompt, so it is never passed on.
"""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from enum import StrEnum

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.core.values import now


class Failure(StrEnum):
    """Each value is the `rule` that a caller sees."""

    RATE_LIMITED = "model-rate-limited"
    OUTAGE = "model-outage"
    UNREACHABLE = "model-unreachable"
    TIMED_OUT = "model-timed-out"
    QUOTA = "model-quota"
    UNAUTHORISED = "model-unauthorised"
    UNKNOWN_MODEL = "model-unknown"
    BAD_REQUEST = "model-bad-request"
    BAD_REPLY = "model-bad-reply"
    BLOCKED = "model-blocked"
    CUT_OFF = "model-cut-off"
    INPUT_TOO_LONG = "model-input-too-long"
    INPUT_TRIMMED = "model-input-trimmed"
    REPLY_TOO_LONG = "model-reply-too-long"


_MESSAGES = {
    Failure.RATE_LIMITED: "The model's provider is holding us to its rate limit. Try again later, "
    "or lower EPIGRAPH_MODEL_CONCURRENCY.",
    Failure.OUTAGE: "The model's provider is overloaded or down. Try again later.",
    Failure.UNREACHABLE: "The model's server could not be reached, or dropped the connection. "
    "Check that it is running and that its base URL is right.",
    Failure.TIMED_OUT: "The model call timed out. Try again, or raise "
    "EPIGRAPH_MODEL_TIMEOUT_SECONDS.",
    Failure.QUOTA: "The model's daily quota or credit is used up. Wait for it to renew, or raise "
    "it with the provider.",
    Failure.UNAUTHORISED: "The model's provider refused the API key. Check GEMINI_API_KEY or "
    "OPENAI_API_KEY, and that the key may use this model.",
    Failure.UNKNOWN_MODEL: "The provider has no such model. Check EPIGRAPH_MODEL, "
    "EPIGRAPH_AUDITOR_MODEL and the base URL.",
    Failure.BAD_REQUEST: "The model's provider rejected the request. Check that the model supports "
    "JSON Schema output and a reply of EPIGRAPH_MODEL_MAX_OUTPUT_TOKENS.",
    Failure.BAD_REPLY: "The model's server sent something other than a finished reply. If this "
    "persists, check its base URL.",
    Failure.BLOCKED: "The model refused, or its provider's content filter blocked the call. "
    "Another model may accept it.",
    Failure.CUT_OFF: "The model's reply was cut off before its end. Raise "
    "EPIGRAPH_MODEL_MAX_OUTPUT_TOKENS.",
    Failure.INPUT_TOO_LONG: "The prompt is too long for the model. Use one with a larger context.",
    Failure.INPUT_TRIMMED: "The model's server silently trimmed the prompt to fit its context, so "
    "the reply was not used. Enlarge the context (for Ollama, OLLAMA_CONTEXT_LENGTH).",
    Failure.REPLY_TOO_LONG: "The model's reply was far longer than its cap allows. Check that the "
    "server honours EPIGRAPH_OPENAI_TOKEN_PARAMETER.",
}
_OUTPUT_FAULTS = {Failure.CUT_OFF, Failure.REPLY_TOO_LONG}
_BY_STATUS = {
    401: Failure.UNAUTHORISED,
    402: Failure.QUOTA,
    403: Failure.UNAUTHORISED,
    404: Failure.UNKNOWN_MODEL,
    408: Failure.OUTAGE,
    409: Failure.OUTAGE,
    413: Failure.INPUT_TOO_LONG,
    429: Failure.RATE_LIMITED,
}

BRIEF_FAILURES = frozenset({Failure.RATE_LIMITED, Failure.OUTAGE, Failure.UNREACHABLE})
"""Those that tend to pass within seconds, and so are worth repeating while a caller waits."""


class ModelError(EpigraphError):
    def __init__(self, failure: Failure, *, retry_after: float | None = None) -> None:
        faulty = failure in _OUTPUT_FAULTS
        code = ErrorCode.MODEL_OUTPUT_INVALID if faulty else ErrorCode.MODEL_UNAVAILABLE
        super().__init__(code, _MESSAGES[failure], rule=failure.value)
        self.failure = failure
        self.retry_after = retry_after
        """The seconds that the provider asked us to wait."""


def is_retryable(error: BaseException) -> bool:
    """Whether the same work may well succeed in some minutes, with nobody changing anything."""
    passing = BRIEF_FAILURES | {Failure.TIMED_OUT, Failure.BAD_REPLY}
    return isinstance(error, ModelError) and error.failure in passing


def failure_for_status(status: int) -> Failure:
    return _BY_STATUS.get(status, Failure.OUTAGE if status >= 500 else Failure.BAD_REQUEST)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The `Retry-After` header, which holds either seconds or a date, in seconds."""
    value = headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(value))
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(value)
        return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - now()).total_seconds())
    return None
