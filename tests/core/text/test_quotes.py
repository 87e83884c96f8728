import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epigraph.core.text.quotes import Passage


def found(text, quote):
    span = Passage(text).find(Passage(quote))
    return span and text[span[0] : span[1]]


@pytest.mark.parametrize(
    ("text", "quote", "original"),
    [
        ("So a  Square\nis flat.", "a square is flat", "a  Square\nis flat"),
        ("Then x+1 = 3.", "x + 1=3", "x+1 = 3"),
        ("It’s “new” to me", 'it\'s "new"', "It’s “new”"),
        ("Now **add** the _tops_ up", "add the tops up", "add** the _tops_ up"),
        ("Now add the tops", "**add** the *tops*", "add the tops"),
        ("Now **add the** tops", "the** tops", "the** tops"),
        ("They are **un**equal", "are unequal", "are **un**equal"),
        ("So **2*3** is 6", "2*3 is 6", "2*3** is 6"),
        ("🍕👨‍👩‍👧 Cafe\u0301 Straße", "café STRASSE", "Cafe\u0301 Straße"),
        ("Ｘ＝３ ﬁts", "x=3 fits", "Ｘ＝３ ﬁts"),
        ("记住**正方形**是矩形。", "正方形是矩形", "正方形**是矩形"),
        ("จำไว้ว่าน้ำเดือดได้", "น้ำเดือด", "น้ำเดือด"),
        ("It is 3.5 or it is 3.", "it is 3", "it is 3"),
        ("- 3 is prime", "3 is prime", "3 is prime"),
    ],
)
def test_typing_is_forgiven_and_the_original_words_come_back(text, quote, original):
    assert found(text, quote) == original


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("A square is a rectangle", "A square is never a rectangle"),
        ("It is unequal", "equal"),
        ("You can't", "you can"),
        ("non-zero numbers", "zero numbers"),
        ("the rapist", "therapist"),
        *[
            (f"x is {n}", "x is 3")
            for n in ("35", "3.5", "3,000", "3/4", "3²", "3^2", "3 1/2", "3%")
        ],
        *[(f"So {n} is it", "3 is it") for n in ("13", "0.3", ".3", "1/3", "-3", "−3", "2^3")],
        ("3x = 6", "x = 6"),
        ("答案是三十", "答案是三"),
        ("1 1/2", "11/2"),
        ("2*3 and 4*5", "23 and 45"),
        ("a*b*c", "abc"),
        ("2**3", "2 3"),
        ("x_1 + x_2", "x1 + x2"),
        ("x² = 4", "x2 = 4"),
        ("Stop, then add", "Stop then add"),
        ("👨‍👩‍👧", "👨"),
        ("Yes. No.", "."),
        ("Yes. No.", " "),
    ],
)
def test_other_words_and_parts_of_words_or_numbers_are_no_match(text, quote):
    assert found(text, quote) is None


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(), st.text())
def test_offsets_hold_whatever_surrounds_the_quote(before, after):
    assert found(f"{before} ; Zebras graze ; {after}", "zebras graze") == "Zebras graze"


@given(st.text("Ab 1.\t\n\r\x1c*_-", max_size=12), st.text("Ab 1.\n", min_size=1, max_size=3))
def test_ascii_is_searched_as_any_other_text_is(text, quote):
    assert Passage(text).find(Passage(quote)) == Passage(text + " ; é").find(Passage(quote))
