"""What arithmetic, equal claims and clashes mean for a proposition's state. Pure.

No reason quotes a statement, so erasing one never means rewriting another's history.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from epigraph.core.arithmetic import check_arithmetic
from epigraph.core.values import Frozen
from epigraph.knowledge.model import EpistemicState, Proposition, PropositionKind
from epigraph.knowledge.states import ESTABLISHED, UNSETTLED, Change, Trigger

FALSE_ARITHMETIC = "Its arithmetic is false."


class Relation(StrEnum):
    """In order of weight: a curated link outranks what a recognizer read."""

    BREAKS = "BREAKS"
    EQUALS = "EQUALS"
    DIFFERS = "DIFFERS"


class Bearing(Frozen):
    """How one proposition bears on another. EQUALS and DIFFERS are given both ways round."""

    source: Proposition
    relation: Relation
    target: Proposition


_EFFECTS = {
    Relation.BREAKS: (Trigger.BROKEN, "A verified truth breaks it, by a curated link."),
    Relation.EQUALS: (Trigger.EQUALS_VERIFIED, "It equals a verified claim."),
    Relation.DIFFERS: (
        Trigger.CLASHES_WITH_VERIFIED,
        "It differs from a verified claim only in a number or in polarity.",
    ),
}
_CLASH_REASONS = {
    Relation.BREAKS: "A curated link says that one breaks the other.",
    Relation.DIFFERS: "They differ only in a number or in polarity.",
}


def rule(propositions: Iterable[Proposition], bearings: Sequence[Bearing]) -> list[Change]:
    """At most one change for each proposition, and none for one that is settled."""
    changes: dict[str, Change] = {}
    for change in (*_by_arithmetic(propositions), *_by_verified_truths(bearings)):
        target = change.proposition
        # No rule vouches for what is put forward as a mistake.
        vouches = change.trigger.value.to is EpistemicState.VERIFIED
        if target.state in UNSETTLED and (_is_truth(target) or not vouches):
            changes.setdefault(target.id, change)
    return list(changes.values())


def open_clashes(bearings: Sequence[Bearing]) -> dict[tuple[str, str], str]:
    """The reason for each pair of truths that cannot both hold, and that no rule can decide."""
    clashes: dict[tuple[str, str], str] = {}
    for bearing in _in_force(bearings):
        ends = (bearing.source, bearing.target)
        standing = all(_is_truth(p) and p.state is not EpistemicState.CONTRADICTED for p in ends)
        if standing and bearing.relation in _CLASH_REASONS:
            first, second = sorted(end.id for end in ends)
            clashes.setdefault((first, second), _CLASH_REASONS[bearing.relation])
    return clashes


def _by_arithmetic(propositions: Iterable[Proposition]) -> Iterator[Change]:
    for each in propositions:
        verdict = check_arithmetic(each.statement) if each.state in UNSETTLED else None
        if verdict:
            yield Change(each, Trigger.CHECKS_OUT, "Its arithmetic checks out exactly.")
        elif verdict is False:
            yield Change(each, Trigger.MISCALCULATED, FALSE_ARITHMETIC)


def _by_verified_truths(bearings: Sequence[Bearing]) -> Iterator[Change]:
    for bearing in _in_force(bearings):
        if _is_truth(bearing.source) and bearing.source.state in ESTABLISHED:
            yield Change(bearing.target, *_EFFECTS[bearing.relation])


def _in_force(bearings: Sequence[Bearing]) -> Iterator[Bearing]:
    for relation in Relation:
        for bearing in bearings:
            if bearing.relation is relation and not _separate_sums(bearing):
                yield bearing


def _separate_sums(bearing: Bearing) -> bool:
    """6 × 7 = 42 and 7 × 8 = 56 differ only in their numbers, and both hold."""
    return bearing.relation is Relation.DIFFERS and any(
        check_arithmetic(end.statement) is not None for end in (bearing.source, bearing.target)
    )


def _is_truth(proposition: Proposition) -> bool:
    return proposition.kind is PropositionKind.TRUTH
