import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epigraph.core.arithmetic import check_arithmetic


@pytest.mark.parametrize(
    "statement",
    [
        "7 × 8 = 56.",
        "7 x 8 = 56",
        "**7*8=56**",
        "0.1 + 0.2 = 0.3",
        "2 + 3 × 4 = 14",
        "(2 + 3)(4) = 20",
        "10 − 4 − 3 = 3",
        "1/2 ÷ 1/4 = 2",
        "1 1/2 = 1.5",
        "1½ + ½ = 2",
        "25% of 80 = 20",
        "3/4 = 75% = 0.75",
        "1,200 + 800 = 2,000",
        "-2^2 = -4",
        "2³ = 8",
        "2^-1 = 0.5",
        "1/3 < 1/2 <= 0.5",
        "3 ≠ 4",
        r"$\frac{1}{2} + \frac{1}{3} = \frac{5}{6}$",
        r"\(6 \div 4 \geq 1\frac{1}{2}\)",
    ],
)
def test_true_arithmetic_checks_out(statement):
    assert check_arithmetic(statement) is True


@pytest.mark.parametrize(
    "statement",
    [
        "7 × 8 = 54",
        "7 × 7 = 50",
        "2 + 3 × 4 = 20",
        "1/2 + 1/3 = 2/5",
        "1/3 > 1/2",
        "-5 > -3",
        "0.25 > 0.3",
        "50% = 5",
        "0.5 = 0.5%",
        "10% of 50 = 10",
        "2 + 2 = 4 = 5",
        "100000000000000000001 + 1 = 100000000000000000001",
        r"\frac{1}{2} + \frac{1}{2} = \frac{2}{4}",
    ],
)
def test_false_arithmetic_is_false(statement):
    assert check_arithmetic(statement) is False


@pytest.mark.parametrize(
    "statement",
    [
        "",
        "7 × 8",
        "7 × 8 = 54?",
        "Sam thinks 7 × 8 = 54",
        "x + 1 = 3",
        "2x + 3 = 7",
        "1 m = 100 cm",
        "1/3 = 0.33",
        "2/3 = 0.67",
        "22/7 ≈ 3",
        "7 ÷ 2 = 3",
        "49 × 21 = 1,000",
        "0.999... = 1",
        "3! = 6",
        "1,5 + 1,5 = 3",
        "80 + 10% = 88",
        "6 ÷ 2(1 + 2) = 1",
        "3 + 4 = 7 + 2 = 9",
        "1/4 × 100 = 25%",
        "25 - 5 = 20%",
        "1 ÷ 0 = 0",
        "0^0 = 1",
        "(1 + 2 = 3",
        "9^9^9^9 = 1",
        "9^999999999 = 1",
        "(" * 200 + "1" + ")" * 200 + " = 1",
        "1 + " * 2000 + "1 = 2",
        "len('ab') = 2",
    ],
    ids=lambda statement: statement[:30],
)
def test_anything_else_gets_no_verdict(statement):
    assert check_arithmetic(statement) is None


def _combined(parts):
    (left, a), (sign, apply), (right, b) = parts
    return f"({left} {sign} {right})", apply(a, b)


OPERATORS = st.sampled_from([("+", operator.add), ("-", operator.sub), ("×", operator.mul)])
EXPRESSIONS = st.recursive(
    st.fractions(0, 99, max_denominator=12).map(lambda value: (str(value), value)),
    lambda inner: st.tuples(inner, OPERATORS, inner).map(_combined),
    max_leaves=6,
)


@given(EXPRESSIONS)
def test_it_agrees_with_exact_fractions(expression):
    text, value = expression
    assert check_arithmetic(f"{text} = {value}") is True
    assert check_arithmetic(f"{text} > {value + Fraction(1, 1000)}") is False


@given(st.lists(st.sampled_from([*"0129 .,+-×÷/^%(){}=<$½²x", r"\frac", " of "])).map("".join))
def test_no_text_makes_it_raise(text):
    assert check_arithmetic(text) in (True, False, None)
