"""Logistic regression with Gaussian priors, sign constraints and partial pooling."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, sparse, special

Vector = NDArray[np.float64]

_POOLING_ROUNDS = 4
# A pooled block's starting spread counts for as much as this many well-measured weights.
_SPREAD_PRIOR = 2.0
_MOST_STEPS = 300


@dataclass(frozen=True)
class Block:
    """Columns whose weights share a prior."""

    columns: Any
    """A dense or sparse matrix, with a row for each answer."""
    spread: float
    """The prior's standard deviation."""
    centre: ArrayLike = 0.0
    non_negative: int = 0
    """How many of the first weights may not be negative."""
    pooled: bool = False
    """Learn the spread too, so that a block which explains nothing shrinks away."""


def regress(blocks: Sequence[Block], scores: Vector) -> list[list[float]]:
    """The most probable weights, block by block. A score may be fractional."""
    design = sparse.hstack([sparse.csr_array(block.columns) for block in blocks], format="csr")
    squared = design.power(2).T
    sizes = [block.columns.shape[1] for block in blocks]
    owner = np.repeat(np.arange(len(blocks)), sizes)
    centre, floor = np.zeros(len(owner)), np.full(len(owner), -np.inf)
    for index, block in enumerate(blocks):
        own = np.flatnonzero(owner == index)
        centre[own] = block.centre
        floor[own[: block.non_negative]] = 0.0
    pooled = np.array([block.pooled for block in blocks])
    variance = first_variance = np.array([block.spread**2 for block in blocks])

    weights, curvature = centre, squared @ np.full(len(scores), 0.25)
    for _ in range(_POOLING_ROUNDS):
        precision = 1 / variance[owner]
        weights = _minimise(design, scores, centre, precision, floor, weights, curvature)
        chances = special.expit(design @ weights)
        curvature = squared @ (chances * (1 - chances))
        # MacKay's evidence update, with a diagonal Hessian.
        measured = np.bincount(owner, curvature / (curvature + precision), len(blocks))
        scatter = np.bincount(owner, (weights - centre) ** 2, len(blocks))
        learned = (scatter + _SPREAD_PRIOR * first_variance) / (measured + _SPREAD_PRIOR)
        variance = np.where(pooled, learned, first_variance)
    return [weights[owner == index].tolist() for index in range(len(blocks))]


def _minimise(
    design: Any,
    scores: Vector,
    centre: Vector,
    precision: Vector,
    floor: Vector,
    start: Vector,
    curvature: Vector,
) -> Vector:
    # Common and rare columns differ in curvature by orders of magnitude, which slows L-BFGS.
    scale = 1 / np.sqrt(curvature + precision)

    def loss_and_gradient(scaled: Vector) -> tuple[float, Vector]:
        weights = scaled * scale
        log_odds, pull = design @ weights, precision * (weights - centre)
        loss = np.sum(np.logaddexp(0, log_odds) - scores * log_odds)
        gradient = design.T @ (special.expit(log_odds) - scores) + pull
        return loss + np.sum(pull * (weights - centre)) / 2, gradient * scale

    found = optimize.minimize(
        loss_and_gradient,
        start / scale,
        jac=True,
        method="L-BFGS-B",
        bounds=optimize.Bounds(floor, np.inf),
        options={"maxiter": _MOST_STEPS, "ftol": 1e-7},
    )
    weights: Vector = np.maximum(found.x * scale, floor)
    return weights
