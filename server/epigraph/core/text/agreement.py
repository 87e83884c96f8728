"""Counting denials, on which two wordings of one claim must agree."""

import regex

from epigraph.core.text.keys import key_tokens
from epigraph.core.text.words import word_set

_NEGATIONS = word_set(
    "no not never none nobody nothing nowhere neither cannot non without cant dont doesnt isnt "
    "arent wont nunca jamás ningún ninguna não pas jamais aucun aucune nicht nie niemals kein "
    "keine не нет никогда नहीं لا ليس 不 没 沒 無 无 非"
)
_UNSPACED_NEGATION = regex.compile("ない|ません|ไม่|않|아니")


def negations(text: str) -> int:
    """How many words of denial the text holds."""
    words = key_tokens(text.lower())
    spaced = sum(word in _NEGATIONS or word.endswith("n't") for word in words)
    return spaced + len(_UNSPACED_NEGATION.findall(text))
