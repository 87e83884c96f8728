import pytest

from epigraph.core.text.sentences import caption, sentences
from epigraph.core.text.words import content_words


@pytest.mark.parametrize(
    "parts",
    [
        ["It is 3.5.", " Why?", " **Count.**", " Go"],
        ["Ask Dr. Lee, e.g. today.", " So 5! = 120."],
        ["Plan:", "\n1. Add them", "\n\n2. Stop."],
        ["正方形是矩形。", "对吗？"],
    ],
)
def test_text_is_cut_only_where_a_sentence_ends(parts):
    text = "".join(parts)
    assert [text[start:end] for start, end in sentences(text)] == [p.strip() for p in parts]


def test_a_caption_is_one_short_line_cut_at_a_word():
    assert caption("Add\nthe tops.") == "Add the tops"
    assert caption("Add the tops, then the bottoms", 16) == "Add the tops…"
    assert caption("正方形是一种矩形", 5) == "正方形是…"


def test_content_words_leave_out_grammar():
    assert content_words("The fraction’s pieces aren't 1/2") == {"fraction", "piece", "1/2"}
    assert content_words("正方形") == {"正方", "方形"}
