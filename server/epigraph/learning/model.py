from enum import StrEnum

from epigraph.core.values import Frozen, Instant


class EventKind(StrEnum):
    """What happened. A probe is a question asked before teaching, and a check one asked after."""

    PROBE_CORRECT = "PROBE_CORRECT"
    PROBE_MISS = "PROBE_MISS"
    CHECK_CORRECT = "CHECK_CORRECT"
    CHECK_INCORRECT = "CHECK_INCORRECT"
    DONT_KNOW = "DONT_KNOW"
    TAUGHT = "TAUGHT"
    MISCONCEPTION_SHOWN = "MISCONCEPTION_SHOWN"
    PLACED = "PLACED"


class Learner(Frozen):
    """Someone who is being taught."""

    id: str
    """The app's own id for them."""
    name: str
    """A display name; their id if none was given."""
    revision: int
    """Goes up whenever their chats or events change."""
    created_at: Instant
    """When they were first seen."""


class Event(Frozen):
    """One entry in a learner's ledger."""

    id: str
    """An attempt's own id; otherwise a generated one."""
    learner_id: str
    kind: EventKind
    """What happened."""
    at: Instant
    """When it happened."""
    position: int = 0
    """Orders events of one chat that share a time."""
    score: float | None = None
    """From 0 to 1 for an answer, where don't-know is 0; otherwise null."""
    question_id: str | None = None
    """The same for the same question."""
    proposition_ids: tuple[str, ...] = ()
    retracted: bool = False
    """A retracted event stays in the ledger and counts for nothing."""
    chat_id: str | None = None
    turn: int | None = None
    """The index of the chat's turn that it rests on."""
    call_id: str | None = None
    """The tool call that it came from."""
    tag: str | None = None
    """The plan node or proposition that the tool call named."""
