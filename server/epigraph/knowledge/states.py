"""The one table of epistemic states, and the one way to move a proposition along it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.db.database import Transaction
from epigraph.knowledge.model import EpistemicState as State
from epigraph.knowledge.model import Proposition

UNSETTLED = {State.UNDETERMINED, State.AMBIGUOUS, State.EVIDENCED}
ESTABLISHED = {State.VERIFIED, State.DECODED}
_SETTLED = ESTABLISHED | {State.CONTRADICTED}


@dataclass(frozen=True)
class Rule:
    source: str
    """What the history calls the cause."""
    moves: set[State]
    to: State
    leaves: set[State]
    """States on which it has no effect. From any state in neither set, it is refused."""


class Trigger(Enum):
    """What can happen to a proposition, and what each does to its state."""

    LISTED_AS_TRUTH = Rule("curriculum", UNSETTLED, State.VERIFIED, leaves=_SETTLED)
    RELISTED_AS_MISCONCEPTION = Rule(
        "curriculum", ESTABLISHED, State.EVIDENCED, leaves=UNSETTLED | {State.CONTRADICTED}
    )
    APPROVED = Rule("review", UNSETTLED | {State.CONTRADICTED}, State.VERIFIED, ESTABLISHED)
    REJECTED = Rule("review", UNSETTLED | ESTABLISHED, State.CONTRADICTED, {State.CONTRADICTED})
    CHECKS_OUT = Rule("arithmetic", UNSETTLED, State.VERIFIED, _SETTLED)
    MISCALCULATED = Rule("arithmetic", UNSETTLED, State.CONTRADICTED, _SETTLED)
    # What verified the old words says nothing for the new.
    REWORDED_FALSELY = Rule(
        "arithmetic", UNSETTLED | ESTABLISHED, State.CONTRADICTED, {State.CONTRADICTED}
    )
    EQUALS_VERIFIED = Rule("equality", UNSETTLED, State.VERIFIED, _SETTLED)
    CLASHES_WITH_VERIFIED = Rule("clash", UNSETTLED, State.CONTRADICTED, _SETTLED)
    BROKEN = Rule("link", UNSETTLED, State.CONTRADICTED, _SETTLED)
    ABSORBED_VERIFIED = Rule("unification", UNSETTLED, State.VERIFIED, _SETTLED)
    UNIFICATION_UNDONE = Rule("undo", _SETTLED, State.EVIDENCED, UNSETTLED)
    REPLAYED = Rule("replay", {State.VERIFIED}, State.DECODED, set(State) - {State.VERIFIED})


@dataclass(frozen=True)
class Change:
    proposition: Proposition
    """As it was read under the workspace's lock."""
    trigger: Trigger
    reason: str


def state_after(state: State, trigger: Trigger) -> State:
    rule = trigger.value
    if state in rule.moves:
        return rule.to
    if state in rule.leaves:
        return state
    message = f"A proposition that is {state} cannot become {rule.to} by {rule.source}."
    raise EpigraphError(ErrorCode.CONFLICT, message, rule="state-transition")


async def move(tx: Transaction, changes: Iterable[Change]) -> dict[str, State]:
    """Applies changes in order, appending a transition for each that has an effect.

    Returns the new state of each proposition that moved. The caller holds the workspace's lock.
    """
    states: dict[str, State] = {}
    steps: dict[str, list[dict[str, str]]] = {}
    for change in changes:
        id = change.proposition.id
        before = states.get(id, change.proposition.state)
        if (after := state_after(before, change.trigger)) is not before:
            states[id] = after
            cause = {"source": change.trigger.value.source, "reason": change.reason}
            steps.setdefault(id, []).append({"from": before, "to": after} | cause)
    if steps:
        rows = [{"id": id, "steps": each} for id, each in steps.items()]
        await tx.run("knowledge/append_transitions", propositions=rows)
    return states
