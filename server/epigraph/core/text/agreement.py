"""Differences that keep two statements from being one claim, however alike they look."""

from collections.abc import Callable

import regex

from epigraph.core.text.emphasis import without_emphasis
from epigraph.core.text.forms import plain_signs
from epigraph.core.text.keys import key_tokens
from epigraph.core.text.words import word_set

_NEGATIONS = word_set(
    "no not never none nobody nothing nowhere neither cannot non without cant dont doesnt isnt "
    "arent wont nunca jamás ningún ninguna não pas jamais aucun aucune nicht nie niemals kein "
    "keine не нет никогда नहीं لا ليس 不 没 沒 無 无 非"
)
_UNSPACED_NEGATION = regex.compile("ない|ません|ไม่|않|아니")
_NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate(
        regex.split(" ", "zero one two three four five six seven eight nine ten eleven twelve")
    )
} | {word: word for word in word_set("half twice twenty hundred thousand million billion")}
# "The bigger one" counts nothing.
_PRONOUN_ONE = regex.compile(r"\b(each|every|this|that|which|no|the(?: \w+)?) one\b", regex.I)
_NUMBER = regex.compile(r"(?:(?<![\w)] ?)-|(?<=\p{L}{2} )-)?(?:\d*\.)?\d+(?:,\d{3})*|\p{No}")
_WORD_HYPHEN = regex.compile(r"(?<=\p{L}{2})-(?=\p{L})|(?<=\w)-(?=\p{L}{3})")
_MARK = regex.compile(r"[\p{Sm}\p{Sc}°%‰^*/⁺⁻ⁿ-]|\\[A-Za-z]+")
_PRIME_OR_FACTORIAL = regex.compile(r"(?<=\b\p{L})'+(?!\p{L})|(?<=\b\p{L}|[\d)])!")
_CASED = regex.compile(r"\p{Lu}.*|.*\p{Lu}.*|[b-z\p{Greek}]")
_SAME_MARK = {"×": "*", "⋅": "*", "\\times": "*", "\\cdot": "*", "÷": "/", "\\div": "/"}


def disagreement(a: str, b: str) -> str | None:
    """Why the two cannot be the same claim. None is no proof that they are."""
    a, b = (plain_signs(without_emphasis(text)) for text in (a, b))
    if negations(a) != negations(b):
        return "they differ in negation"
    aspects: dict[str, Callable[[str], list[str]]] = {"numbers": _numbers, "symbols": _symbols}
    for aspect, read in aspects.items():
        first, second = read(a), read(b)
        if first != second:
            return f"their {aspect} differ: {_listed(first)} against {_listed(second)}"
    return None


def negations(text: str) -> int:
    """How many words of denial the text holds."""
    words = key_tokens(text.lower())
    spaced = sum(word in _NEGATIONS or word.endswith("n't") for word in words)
    return spaced + len(_UNSPACED_NEGATION.findall(text))


def _numbers(text: str) -> list[str]:
    """With their signs, whether in figures or in words."""
    words = key_tokens(_PRONOUN_ONE.sub(r"\1", text).lower())
    spelled = [_NUMBER_WORDS[word] for word in words if word in _NUMBER_WORDS]
    return sorted(spelled + [number.replace(",", "") for number in _NUMBER.findall(text)])


def _symbols(text: str) -> list[str]:
    """Operators, variables and formulas in order, since a - b is not b - a."""
    tokens = key_tokens(_WORD_HYPHEN.sub(" ", text))
    symbols = [
        _SAME_MARK.get(token, token)
        for token in tokens
        if token not in ("$", "I") and (_MARK.fullmatch(token) or _CASED.fullmatch(token))
    ]
    return symbols + _PRIME_OR_FACTORIAL.findall(text)


def _listed(items: list[str]) -> str:
    return " ".join(items[:12]) or "none"
