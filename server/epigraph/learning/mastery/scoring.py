"""How good predictions were. Each is a pair of the chance given and the score that followed."""

from collections.abc import Sequence
from itertools import groupby
from math import log
from operator import itemgetter
from statistics import fmean

Predictions = Sequence[tuple[float, float]]


def log_loss(predictions: Predictions) -> float:
    return -fmean(score * log(p) + (1 - score) * log(1 - p) for p, score in predictions)


def auc(predictions: Predictions) -> float | None:
    """The chance that a pass was given more than a miss, a tie counting half. Needs one of each."""
    passes = misses = 0
    ordered_pairs = 0.0
    for _, tied in groupby(sorted(predictions), itemgetter(0)):
        passed = [score >= 0.5 for _, score in tied]
        tied_misses = passed.count(False)
        ordered_pairs += sum(passed) * (misses + tied_misses / 2)
        passes += sum(passed)
        misses += tied_misses
    return ordered_pairs / (passes * misses) if passes and misses else None
