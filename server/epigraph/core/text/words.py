"""The words that carry a text's subject."""

from collections.abc import Iterator

import regex

from epigraph.core.text.forms import LETTER, UNSPACED, plain_form


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WORD = regex.compile(rf"(?P<run>[{UNSPACED}]+)|{LETTER}+(?:'{LETTER}+)*|\d+(?:[.,/]\d+)*")
_FUNCTION_WORDS = word_set(
    "a about also am an and any are as at be because been being but by can could did do does "
    "each every for from had has have he her here his how i if in into is it its just let may me "
    "might must my no not of on or our shall she should so some such than that the their them "
    "then there these they this those to too us very was we were what when whenever where which "
    "while who why will with would you your"
)


def content_words(text: str) -> frozenset[str]:
    """In lower case, without English function words and plural endings.

    A script without spaces gives its pairs of neighbouring characters.
    """
    return frozenset(word for word, telling in marked_words(text) if telling)


def all_words(text: str) -> list[str]:
    """As `content_words`, but in order and with the function words."""
    return [word for word, _ in marked_words(text)]


def marked_words(text: str) -> Iterator[tuple[str, bool]]:
    """Each word, and whether it carries content."""
    for match in _WORD.finditer(plain_form(text).casefold()):
        if run := match["run"]:
            yield from ((run[index : index + 2], True) for index in range(max(len(run) - 1, 1)))
            continue
        word = match[0].partition("'")[0] if match[0].isascii() else match[0]
        yield _singular(word), word not in _FUNCTION_WORDS and not match[0].endswith("n't")


def _singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]
