"""What earlier answers suggest about the propositions to be placed. Pure.

It only steers the choice of question: nothing is settled by it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from epigraph.core.graphs import reachable, successors
from epigraph.learning.model import MET_LEVELS, Level

Levels = Mapping[str, str]

# With fewer, the choice of question could give away one classmate's results.
FEWEST_CLASSMATES = 3
_OWN_WEIGHT = 4
_WHEN_TAUGHT = 0.7


def chances(
    requires: Mapping[str, Sequence[str]], own: Levels, classmates: Sequence[Levels]
) -> dict[str, float]:
    """The chance that the learner knows each proposition on which there is any evidence."""
    required_by = successors((b, a) for a in requires for b in requires[a])

    def implied(levels: Levels) -> tuple[set[str], set[str]]:
        known = reachable(requires, (id for id in levels if levels[id] in MET_LEVELS))
        missed = reachable(required_by, (id for id in levels if levels[id] == Level.STRUGGLING))
        return known - missed, missed - known

    passes: Counter[str] = Counter()
    misses: Counter[str] = Counter()
    for known, missed in map(implied, classmates):
        passes.update(known)
        misses.update(missed)
    found = {
        id: (passes[id] + 0.5) / (count + 1)
        for id, count in (passes + misses).items()
        if count >= FEWEST_CLASSMATES
    }
    known, missed = implied(own)
    taught = {id: _WHEN_TAUGHT for id in own if own[id] == Level.TAUGHT}
    for id, shown in (taught | dict.fromkeys(known, 1.0) | dict.fromkeys(missed, 0.0)).items():
        found[id] = (found.get(id, 0.5) + _OWN_WEIGHT * shown) / (1 + _OWN_WEIGHT)
    return found
