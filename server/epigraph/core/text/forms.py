"""One spelling for characters that differ only in how they were typed."""

import unicodedata

# These decompositions lose meaning: x² is not x2, 1½ is not 11/2, and ℝ is not R.
_MEANINGFUL = ("<super>", "<sub>", "<fraction>", "<font>", "<circle>", "<square>")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′‹›", "'")
    | dict.fromkeys("“”„‟«»「」『』", '"')
    | dict.fromkeys("\u00ad\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
    | {"\u200b": " "}
)
_DASHES = str.maketrans(dict.fromkeys("−–‐‒", "-"))

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
"""Scripts that put no spaces between words, for use inside a character class."""

LETTER = rf"(?:(?![{UNSPACED}])[\p{{LC}}\p{{Lo}}]\p{{M}}*)"
"""A pattern for one letter of a script that does."""


def plain_form(text: str) -> str:
    """Composed, at ordinary width, with straight quotes and nothing invisible."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", "".join(map(_compatible, text))).translate(_TYPOGRAPHY)


def plain_signs(text: str) -> str:
    """The plain form, with one character for every minus sign and hyphen."""
    return plain_form(text).translate(_DASHES)


def _compatible(character: str) -> str:
    if unicodedata.decomposition(character).startswith(_MEANINGFUL):
        return character
    return unicodedata.normalize("NFKC", character)
