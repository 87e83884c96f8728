"""The chance that weights gave each of one learner's answers, before it was known."""

from collections.abc import Sequence

from epigraph.learning.mastery.answers import (
    Ability,
    Answer,
    abilities,
    answer_terms,
    item_terms,
)
from epigraph.learning.mastery.weights import Weights, chance, dot


def expected_scores(weights: Weights, answers: Sequence[Answer]) -> list[float]:
    return [
        chance(
            weights.intercepts_for(answer.proposition_ids).answer
            + dot(weights.answer_slopes, answer_terms(answer, ability))
            + dot(_item_weights(weights, answer)[1:], item_terms(answer, ability))
        )
        for answer, ability in zip(answers, abilities_under(weights, answers), strict=True)
    ]


def mastery_before(weights: Weights, answer: Answer) -> float:
    intercept = weights.intercepts_for(answer.proposition_ids).mastery
    return chance(intercept + dot(weights.mastery_slopes, answer.state_terms))


def abilities_under(weights: Weights, answers: Sequence[Answer]) -> list[Ability]:
    eases = (
        chance(weights.intercepts_for(each.proposition_ids).ease + _item_weights(weights, each)[0])
        for each in answers
    )
    return list(abilities(answers, eases))


def _item_weights(weights: Weights, answer: Answer) -> Sequence[float]:
    return (0.0,) if answer.item is None else weights.items.get(answer.item, (0.0,))
