"""The model alone: what holds of any weights that a fit can produce."""

import random
from functools import cache
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epigraph.learning.mastery.answers import Place, read_answers
from epigraph.learning.mastery.fitting import fit_weights
from epigraph.learning.mastery.prediction import expected_scores
from epigraph.learning.mastery.scoring import auc, log_loss
from epigraph.learning.mastery.state import (
    DAY,
    NEW_OVERALL,
    NEW_SKILL,
    advance_overall,
    advance_skill,
)
from epigraph.learning.mastery.weights import Weights
from epigraph.learning.model import Entry

# How a score follows from the scores before it. All but the first would reward a miss.
WORLDS = {
    "learning": lambda chance, before: float(chance < 0.3 + 0.04 * sum(before)),
    "alternating": lambda chance, before: 1 - before[-1] if before else float(chance < 0.5),
    "tiring": lambda chance, before: float(chance > sum(before) / 6),
    "partial": lambda chance, before: (chance + 1 - before[-1]) / 2 if before else chance,
    "all wrong": lambda chance, before: 0.0,
}


def entry(seconds, score, question=None, about=("a",)):
    return Entry(int(seconds * 1e6), 0, f"e{seconds}", "CHECK_CORRECT", score, question, about)


@cache
def fitted(world):
    if world == "default":
        return Weights()
    chances, learners = random.Random(world), []
    for _ in range(30):
        scores, ledger, seconds = [], [], 0
        for number in range(16):
            scores.append(WORLDS[world](chances.random(), scores))
            seconds += chances.choice([5, 90, DAY, 20 * DAY])
            ledger.append(entry(seconds, scores[-1], f"q{number}", ("ab"[number // 8],)))
        learners.append(read_answers(ledger))
    return fit_weights(learners)


def mastery(weights, history, seconds):
    skill, overall = NEW_SKILL, NEW_OVERALL
    for at, about, score in history:
        overall = advance_overall(overall, score, at)
        if about == "a":
            skill = advance_skill(skill, score, at)
    return weights.mastery("a", skill, overall, seconds)


scores = st.sampled_from([0.0, 0.49, 0.5, 1.0]) | st.floats(0, 1)
answers = st.tuples(st.integers(0, 400 * DAY), st.sampled_from("ab"), scores)


@pytest.mark.parametrize("world", ["default", *WORLDS])
@settings(derandomize=True, deadline=None, max_examples=80)
@given(history=st.lists(answers, max_size=12), added=answers, wait=st.integers(0, 900 * DAY))
def test_a_miss_never_raises_mastery_and_a_pass_never_lowers_it(world, history, added, wait):
    history = sorted(history)
    longer = sorted([*history, added], key=lambda answer: answer[0])
    seconds = longer[-1][0] + wait
    before, after = (mastery(fitted(world), each, seconds) for each in (history, longer))
    assert (after - before if added[2] >= 0.5 else before - after) >= -1e-12
    assert mastery(fitted(world), longer, seconds + 9 * DAY) <= after


def test_default_mastery_grows_with_passes_and_fades_by_the_day():
    def after(*scores, seconds=0):
        return mastery(Weights(), [(0, "a", score) for score in scores], seconds)

    assert after(0, 0, 0) < after(0) < 0.5 < after(0.6) < after(1) < 0.8 < after(1, 1, 1) < 0.95
    assert after(1, seconds=1) == after(1, seconds=DAY - 1) > after(1, seconds=DAY)


def test_an_answer_is_predicted_without_its_own_score_or_later_ones():
    def expected(*scores):
        ledger = [entry(60 * n, score, f"q{n}") for n, score in enumerate(scores)]
        return expected_scores(fitted("learning"), read_answers(ledger))

    passing, missing = expected(1, 0, 1, 1), expected(1, 0, 0, 0)
    assert passing[:3] == missing[:3]
    assert passing[3] > missing[3]


def test_nothing_is_kept_of_what_fewer_than_three_learners_met():
    learners = [
        read_answers([entry(0, 1, "all"), entry(9, 0, f"pair{n // 2}", (f"p{n}",)), entry(99, 1)])
        for n in range(6)
    ]
    weights = fit_weights(learners)
    assert set(weights.propositions) == {"a"}
    assert set(weights.items) == {"all", Place("a", 1)}


def test_questions_that_do_not_differ_are_pooled():
    chances = random.Random(1)
    learners = [
        read_answers([entry(n, float(chances.random() < 0.6), f"q{n}") for n in range(150)])
        for _ in range(10)
    ]
    assert max(abs(own[0]) for own in fit_weights(learners).items.values()) < 0.45


def test_answers_about_nothing_are_fitted_with_general_weights():
    learners = [read_answers([entry(n, 1.0, about=()) for n in range(10)])] * 5
    assert min(expected_scores(fit_weights(learners), learners[0])) > 0.8


def test_scores_match_their_definitions():
    assert auc([(0.1, 0), (0.4, 0), (0.4, 1), (0.8, 1)]) == 3.5 / 4
    assert auc([(0.1, 1), (0.4, 1)]) is None
    assert log_loss([(0.8, 1), (0.5, 0)]) == pytest.approx(-(log(0.8) + log(0.5)) / 2)
