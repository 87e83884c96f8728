import pytest

from epigraph.core.text.agreement import disagreement


@pytest.mark.parametrize(
    ("a", "b", "aspect"),
    [
        ("A square is a rectangle", "A square isn’t a rectangle", "negation"),
        ("正方形是矩形", "正方形不是矩形", "negation"),
        ("It has three sides", "It has 4 sides", "numbers"),
        ("The slope is 2", "The slope is −2", "numbers"),
        ("x² grows", "x³ grows", "numbers"),
        ("x > 3", "x < 3", "symbols"),
        ("x - y", "y - x", "symbols"),
        ("f'(x) = 0", "f(x) = 0", "symbols"),
        ("CO is toxic", "Co is toxic", "symbols"),
    ],
)
def test_a_difference_is_named(a, b, aspect):
    assert aspect in disagreement(a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("A triangle has three sides.", "Triangles have **3** sides"),
        ("You cannot divide by zero", "Never divide by 0"),
        ("2 × 3 = 6", "2*3=6"),
        ("A right-angled shape", "Shapes with right angles"),
    ],
)
def test_another_wording_is_no_disagreement(a, b):
    assert disagreement(a, b) is None
