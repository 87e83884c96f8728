"""What a chat holds after a save, given what it held and what was sent."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from epigraph.chats import comparison
from epigraph.chats.calls import settle
from epigraph.chats.placement import Placement, place
from epigraph.chats.plans import intact_nodes, latest_plan
from epigraph.chats.transcript import Passage, Result, Transcript
from epigraph.chats.view import Plan
from epigraph.chats.wire import unreadable
from epigraph.core.errors import EpigraphError, ErrorCode


@dataclass(frozen=True, slots=True)
class Content:
    turns: Sequence[Passage] = ()
    title: str | None = None
    plan: Plan = field(default_factory=Plan)
    plan_version: int | None = None


@dataclass(frozen=True, slots=True)
class Aligned:
    content: Content
    rewritten_from: int | None = None
    """The first turn that no longer stands. Past the last one if only the plan lost something."""


def align(stored: Content, sent: Transcript, *, replace: bool = False) -> Aligned:
    turns = _with_results(stored.turns, sent.loose_results)
    cut, is_older = None, True
    if sent.turns:
        waiting = {call.id for turn in stored.turns[-1:] for call in turn.calls}
        continues = any(result.call_id in waiting for result in sent.loose_results)
        placement = place(turns, sent.turns, continues=continues, replace=replace)
        cut = _first_difference(turns, placement, replace)
        is_older = cut is None and _is_older(turns, placement)
        turns = _merge(turns, placement, cut)

    plan, version = stored.plan, stored.plan_version
    outdated = not replace and (sent.plan_version or 0) < (version or 0)
    if sent.plan and not is_older and not outdated:
        plan, version = sent.plan, sent.plan_version
    elif (latest := latest_plan(turns)) != latest_plan(stored.turns):
        plan, version = latest or Plan(), None
    if replace and cut is None and len(intact_nodes(stored.plan, plan)) < len(stored.plan.nodes):
        cut = len(stored.turns)
    title = stored.title if is_older else sent.title or stored.title
    return Aligned(Content(tuple(turns), title, plan, version), cut)


def _with_results(stored: Sequence[Passage], results: Sequence[Result]) -> list[Passage]:
    turns = list(stored)
    places = {
        call.id: (index, number)
        for index, turn in enumerate(stored if results else ())
        for number, call in enumerate(turn.calls)
    }
    for result in results:
        if result.call_id not in places:
            cause = f"There is a result for {result.call_id[:80]!r}, but the chat has no such call."
            raise unreadable(cause, "unknown-call")
        index, number = places[result.call_id]
        calls = list(turns[index].calls)
        calls[number] = settle(calls[number], result, ("content",))
        sent = turns[index].model_copy(update={"calls": tuple(calls)})
        if clash := comparison.contradiction(turns[index], sent, may_grow=False, may_stop=False):
            raise _conflict(comparison.Difference(index, clash))
        turns[index] = comparison.combine(turns[index], sent, may_grow=False)
    return turns


def _first_difference(stored: Sequence[Passage], placement: Placement, replace: bool) -> int | None:
    """Without `replace`, content that merely lacks something is an older copy."""
    if not replace:
        if placement.difference:
            raise _conflict(placement.difference)
        return None
    for index, sent in enumerate(placement.turns[: placement.shared], placement.start):
        if comparison.falls_short(stored[index], sent):
            return index
    end = placement.start + placement.shared
    return end if end < len(stored) else None


def _is_older(stored: Sequence[Passage], placement: Placement) -> bool:
    pairs = list(zip(stored[placement.start :], placement.turns, strict=False))
    if len(placement.turns) > len(pairs):
        return False
    return (
        placement.start + len(pairs) < len(stored)
        or comparison.falls_short(*pairs[-1])
        or any(comparison.lacks_results(*pair) for pair in pairs)
    )


def _merge(stored: Sequence[Passage], placement: Placement, cut: int | None) -> list[Passage]:
    turns = list(stored[:cut])
    shared = placement.turns[: len(turns) - placement.start]
    for index, sent in enumerate(shared, placement.start):
        turns[index] = comparison.combine(turns[index], sent, may_grow=index == len(stored) - 1)
    rest = placement.turns[len(shared) :]
    return [*turns, *(rest if cut is None else comparison.keep_answers(rest, stored[cut:]))]


def _conflict(difference: comparison.Difference) -> EpigraphError:
    message = (
        f"The content contradicts the stored chat: turn {difference.turn} {difference.cause}. "
        "To rewrite the chat from there, send it with `replace: true`."
    )
    return EpigraphError(ErrorCode.CONFLICT, message, path=["content"], rule="turn-differs")
