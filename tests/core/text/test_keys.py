import pytest

from epigraph.core.text.keys import match_key

SAME = [
    ("A square is a rectangle.", "a  square is a rectangle"),
    ("A Square Is A Rectangle", "A SQUARE IS A RECTANGLE!"),
    ("A square is NOT a circle", "a square is not a circle"),
    ("An angle is a turn", "an angle is a turn"),
    ("x>3", "x > 3."),
    ("The slope is −2", "the slope is -2"),
    ("A fraction’s “value”", 'A fraction\'s "value"'),
    ("f′(x) = 0", "f'(x)=0"),
    ("Cafe\u0301 is ｘ", "café is x"),
    ("Квадрат есть ромб.", "квадрат есть ромб"),
    ("正方形 是 矩形。", "正方形是矩形"),
    ("The point (1,2)", "the point (1, 2)"),
]
DIFFERENT = [
    ("x > 3", "x < 3"),
    ("slope 2", "slope -2"),
    ("f'(x) = 0", "f(x) = 0"),
    ("F(x) = 0", "f(x) = 0"),
    ("A is invertible", "a is invertible"),
    ("A divides b", "a divides b"),
    ("I is the unit", "i is the unit"),
    ("X's mean is 0", "x's mean is 0"),
    ("CO is toxic", "Co is toxic"),
    ("CO IS TOXIC", "Co is toxic"),
    ("NO is a gas", "No is a gas"),
    ("It draws 5 mW", "It draws 5 MW"),
    ("Take 5 Mg", "Take 5 mg"),
    ("Aabb is tall", "aabb is tall"),
    ("Δx is small", "δx is small"),
    (r"\Delta is small", r"\delta is small"),
    ("x² = 4", "x2 = 4"),
    ("x₂ = 4", "x² = 4"),
    ("120 is 5!", "120 is 5"),
    ("The count is n!", "The count is n"),
    ("1 1/2 is more", "11/2 is more"),
    ("1½ is more", "11/2 is more"),
    ("1 equals 0.999...", "1 equals 0.999"),
    ("It is .5", "It is 5"),
    ("ℝ is a field", "R is a field"),
    ("कल", "काल"),
]


@pytest.mark.parametrize(("a", "b"), SAME)
def test_typing_does_not_change_the_key(a, b):
    assert match_key(a) == match_key(b)


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
def test_meaning_changes_the_key(a, b):
    assert match_key(a) != match_key(b)


def test_the_stored_form_of_a_key_is_fixed():
    assert match_key("A mole of CO₂ weighs 44.01 g.") == "a mole of CO ₂ weighs 44.01 g"
