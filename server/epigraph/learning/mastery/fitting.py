"""Fitting weights to learners' answers. The defaults are the prior, so little data moves little."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from epigraph.learning.mastery.answers import Ability, Answer, Item, answer_terms, item_terms
from epigraph.learning.mastery.prediction import abilities_under
from epigraph.learning.mastery.regression import Block, regress
from epigraph.learning.mastery.weights import Intercepts, Weights

K = TypeVar("K", bound=Hashable)

# A weight that rested on fewer learners would describe them, not the question.
_FEWEST_LEARNERS = 3
_MOST_KEYS = 5_000
_INTERCEPT_SPREAD = 2.0
_SLOPE_SPREAD = 0.4
_PROPOSITION_SPREAD = 0.5
_ITEM_SPREADS = (0.7, 0.3, 0.3, 0.1)


def fit_weights(learners: Sequence[Sequence[Answer]]) -> Weights:
    default = Weights()
    answers = [answer for each in learners for answer in each]
    scores = np.array([answer.score for answer in answers])
    proposition_ids = _shared([[id for a in each for id in a.proposition_ids] for each in learners])
    items = _shared([[a.item for a in each if a.item is not None] for each in learners])
    by_proposition = _membership([answer.proposition_ids for answer in answers], proposition_ids)
    by_item = _membership([[] if a.item is None else [a.item] for a in answers], items)

    def intercept_blocks(centre: float, rows: Any = slice(None)) -> list[Block]:
        return [
            Block(np.ones((len(answers), 1))[rows], _INTERCEPT_SPREAD, centre),
            Block(by_proposition[rows], _PROPOSITION_SPREAD, pooled=True),
        ]

    [ease], own_ease, item_ease = regress(
        [*intercept_blocks(default.intercepts.ease), Block(by_item, _ITEM_SPREADS[0], pooled=True)],
        scores,
    )

    # Mastery speaks of a new question, so repeats teach it nothing.
    new = np.flatnonzero([answer.earlier_score is None for answer in answers])
    states = np.array([answer.state_terms for answer in answers])
    [mastery], own_mastery, mastery_slopes = regress(
        [
            *intercept_blocks(default.intercepts.mastery, new),
            Block(states[new], _SLOPE_SPREAD, default.mastery_slopes, states.shape[1]),
        ],
        scores[new],
    )

    ease_alone = Weights(
        intercepts=Intercepts(ease),
        propositions=dict(zip(proposition_ids, map(Intercepts, own_ease), strict=True)),
        items={item: [own] for item, own in zip(items, item_ease, strict=True)},
    )
    abilities = [ability for each in learners for ability in abilities_under(ease_alone, each)]
    [answer], own_answer, answer_slopes, *item_slopes = regress(
        [
            *intercept_blocks(default.intercepts.answer),
            *_answer_blocks(answers, abilities, by_item),
        ],
        scores,
    )

    own = map(Intercepts, own_ease, own_mastery, own_answer)
    by_key: dict[Item, Sequence[float]] = dict(
        zip(items, zip(item_ease, *item_slopes, strict=True), strict=True)
    )
    return Weights(
        intercepts=Intercepts(ease, mastery, answer),
        mastery_slopes=mastery_slopes,
        answer_slopes=answer_slopes,
        propositions=dict(zip(proposition_ids, own, strict=True)),
        items=by_key,
    )


def _answer_blocks(
    answers: Sequence[Answer], abilities: Sequence[Ability], by_item: Any
) -> list[Block]:
    centre = Weights().answer_slopes
    general = np.fromiter(map(answer_terms, answers, abilities), (float, len(centre)))
    own = np.fromiter(map(item_terms, answers, abilities), (float, len(_ITEM_SPREADS)))
    unsigned = 1 + len(answers[0].timing.terms)
    return [
        Block(general, _SLOPE_SPREAD, centre, non_negative=len(centre) - unsigned),
        *(
            Block(by_item.multiply(column[:, None]), spread, pooled=True)
            for column, spread in zip(own.T, _ITEM_SPREADS, strict=True)
        ),
    ]


def _shared(keys_by_learner: Iterable[Iterable[K]]) -> list[K]:
    """The keys that enough learners have met, the most widely met first."""
    counts = Counter(key for keys in keys_by_learner for key in dict.fromkeys(keys))
    return [key for key, count in counts.most_common(_MOST_KEYS) if count >= _FEWEST_LEARNERS]


def _membership(keys_by_row: Sequence[Collection[K]], known: Sequence[K]) -> Any:
    """A column for each known key. A row's keys share a weight of 1."""
    column = {key: index for index, key in enumerate(known)}
    rows, columns, shares = [], [], []
    for row, keys in enumerate(keys_by_row):
        for key in keys:
            if key in column:
                rows.append(row)
                columns.append(column[key])
                shares.append(1 / len(keys))
    return sparse.csr_array((shares, (rows, columns)), shape=(len(keys_by_row), len(known)))
