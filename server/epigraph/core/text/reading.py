"""A statement as tokens that are the same whether it was put in words or in symbols."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

import regex

from epigraph.core.text.emphasis import without_emphasis
from epigraph.core.text.keys import key_tokens
from epigraph.core.text.notation import plain_notation
from epigraph.core.text.number_words import ORDINALS, in_figures
from epigraph.core.text.words import content_words

Tokens = list[str]

IDLE = "~"
"""Marks a number that a paraphrase may leave out, as in "add two fractions" or "one hour"."""

_NUMBER = regex.compile(r"~?-?\d+(?:[./]\d+)?")
_SYMBOL = regex.compile(r"-?[\p{Latin}\p{Greek}∞]'*|\p{L}*\p{Lu}\p{L}*")
_VERB = regex.compile(r".*[^siu]s|divisible")
_VALUE = r"(?:-?\d+(?:\.\d+)?|-?[\p{Latin}\p{Greek}](?= ))"
_OPERATOR = "[-+×/^=<>≤≥≠(]"
_BE = "(?:(?:is|are|be) )?"
_MORE = "greater|more|larger|bigger|higher|longer|taller|heavier|faster|older|hotter|wider"
_LESS = "less|fewer|smaller|lower|shorter|lighter|slower|younger|colder|narrower"
_PHRASE = r"((?:(?!(?:is|are|and|to|[,;=]) )\S+ ){1,6}?)"
# "5 less than x" is a subtraction only as a whole side of an equation.
_WHOLE_SIDE = r"(?<=(?:^|is|=) \S+ \w+ than \S+)(?= is| equals| =| $)"
_SHORT_WORD = "i[nstf]|o[fnr]|to|a[nst]|ln|[ckm][mgl]"
_NOUN = r"(?!(?:is|are|and|or|to|as|if|times|plus|minus|equals|divided|over|than) )\p{L}{3}"


def _rewrites(*pairs: tuple[str, str]) -> list[tuple[regex.Pattern[str], str]]:
    return [(regex.compile(pattern), plain) for pattern, plain in pairs]


def _phrases(*pairs: tuple[str, str]) -> list[tuple[regex.Pattern[str], str]]:
    """Each matches whole tokens."""
    return _rewrites(*((rf"(?<= )(?:{pattern})(?= )", plain) for pattern, plain in pairs))


_TYPING = _rewrites(
    (r"\\frac *\{([^{}]*)\} *\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\\sqrt|\bsqrt\b", "√"),
    (r"\\[()\[\]]|[$\"]|\\(?=[A-Za-z])", " "),
    (r"\[(?=[^][(),]{1,12},[^][(),]{1,12}[])])", "⟦("),
    (r"(?<=[(\[][^][(),]{1,12},[^][(),]{1,12})\]", ")⟧"),
    (r"(?<=\d)\.\.\.", "⋯"),
    (r"[{\[]", "("),
    (r"[}\]]", ")"),
    (r"(?<![\p{L}])\(([\d.]+|\p{L})\)(?=/)|(?<=[/^√])\(([\d.]+|\p{L})\)", r" \1\2 "),
    (r"(?<=\p{L}{2})-(?=\p{L}{2})|(?<=\w)-(?=\p{L}{3})|(?<=\p{L}{2}) - (?=\p{L}+ \p{L})", " "),
    (rf"(?<=^|[,:]|{_OPERATOR} ?|\p{{L}}{{2}} )-(?=[\w.])|(?<=, )-(?=\w)", " negative "),
    (r"(?<![\w.])\.(?=\d)", "0."),
    (r"(?<=\d),(?=\d{3}(?!\d))", ""),
    (r"(?<=\d)\.0+(?!\d)|(?<=\d\.\d*[1-9])0+(?!\d)", ""),
    (r"(?<![\d.])(\d+)(?:st|nd|rd|th)\b", r"~\1"),
    (r"(?<=\p{L})n't\b", " not"),
    ("÷", "/"),
    ("·", "×"),
)
_NOT_COUNTING = _phrases(
    (r"(each|every|any|this|that|which|no|the(?: \w+)?) one(?! (?:half|third|hundred))", r"\1"),
    (r"(an? \w+) one(?= [,;]| $)", r"\1"),
    (r"one another|not only|or not|no matter", ""),
    (r"(\p{L}{3,})'s", r"\1 's"),
    (r"cannot|(?:ca|wo) not", "can not"),
)
# In order: a later rewrite reads what the earlier ones wrote.
_MEANINGS = _phrases(
    (r"~ (\d+)", r"~\1"),
    (r"([a-zA-Z]) ((?:' )*')", r"\1\2"),
    (r"pi", "π"),
    (r"infinity|infty", "∞"),
    (r"degrees?", "°"),
    (r"(?<=\d )(?:percent|per cent)", "%"),
    (r"factorial", "!"),
    (r"half", "~1 / 2"),
    (r"quarter", "~1 / 4"),
    (r"twice|doubl(?:e[sd]?|ing)", "2 ×"),
    (r"thrice|tripl(?:e[sd]?|ing)", "3 ×"),
    (r"(?:the )?square roots?(?: of)?", "√"),
    (r"(?:the )?cube roots?(?: of)?", "3 √"),
    (rf"(?:the )?square of ({_VALUE})(?<! a)", r"\1 ^ 2"),
    (r"squared", "^ 2"),
    (r"cubed", "^ 3"),
    *((word, f"~{value}") for word, value in ORDINALS.items()),
    (r"(?:raised )?to the (?:power(?: of)? (\S+)|~(\d+) power)", r"^ \1\2"),
    (
        rf"(?:negative|(?<=^ |(?:is|equals|of|than|to|by|{_OPERATOR}) )minus) (?!a \w\w)({_VALUE})",
        r"-\1",
    ),
    (r"positive (\d+)", r"\1"),
    (
        rf"({_VALUE}) (?:{_LESS}) than ({_VALUE}){_WHOLE_SIDE}",
        r"\2 - \1",
    ),
    (
        rf"({_VALUE}) more than ({_VALUE}){_WHOLE_SIDE}",
        r"\2 + \1",
    ),
    (rf"{_BE}(?:{_MORE}) than or equal to|{_BE}at least", "≥"),
    (rf"{_BE}(?:{_LESS}) than or equal to|{_BE}at most", "≤"),
    (rf"({_VALUE}) or (?:{_MORE}|above)(?! than)", r"≥ \1"),
    (rf"({_VALUE}) or (?:{_LESS}|below)(?! than)", r"≤ \1"),
    (rf"{_BE}(?:strictly )?(?:(?:{_MORE}) than|above(?= -?\d))|exceeds?|is over(?= -?\d)", ">"),
    (rf"{_BE}(?:strictly )?(?:(?:{_LESS}) than|(?:below|under)(?= -?\d))", "<"),
    (rf"(?:{_MORE}) (\w+) than", r"\1 >"),
    (rf"(?:{_LESS}) (\w+) than", r"\1 <"),
    (rf"{_BE}(?:not|no|never) >", "≤"),
    (rf"{_BE}(?:not|no|never) <", "≥"),
    (r"≠|unequal(?: to)?", "not ="),
    (rf"{_BE}(?:equal to|the same as|equivalent to)|equals|(?<=not )equal", "="),
    (
        rf"(?:subtract(?:ing)?|tak(?:e|ing)(?: away)?) {_PHRASE}(?:away )?from "
        rf"({_VALUE}(?<! a)|(?:the |a )?\w+)",
        r"\2 - \1",
    ),
    (rf"({_VALUE}|\w+) (?:is )?subtracted from ({_VALUE}|(?:the )?\w+)", r"\2 - \1"),
    (rf"divid(?:e|ing) (?!by ){_PHRASE}by|(?:ratio|quotient) of {_PHRASE}(?:to|and)", r"\1\2 /"),
    (rf"(?:the )?sum of ({_VALUE}) and ({_VALUE})", r"\1 + \2"),
    (rf"(?:the )?product of ({_VALUE}) and ({_VALUE})", r"\1 × \2"),
    (r"plus|added to", "+"),
    (r"minus|take away", "-"),
    (r"times|multiplied by", "×"),
    (rf"{_BE}divided by|over|per|(?<=\d )out of(?= \d)", "/"),
    (r"(?:is|are) (?:a )?(?:factor|divisor)s? of|goes into", "divides"),
    (r"(?:is|are) (not )?(?:divisible by|(?:a )?multiples? of)", r"\1 divisible"),
    (r"if and only if", "iff"),
    (r"not (?:all|every|always|necessarily)", "some not"),
    (r"(?<!/ )(\d+) (\d+ / \d+)", r"( \1 + \2 )"),
    (rf"(?<![-+×/^<>≤≥] |(?:exactly|only) )1(?= of | {_NOUN})", "~1"),
    (r"(?<=(?:/ \d+|%) )of(?= -?\d)", "×"),
    (r"the ([3-9])(?= \p{L}{2,}s )", r"the ~\1"),
    (rf"(?<=^ |(?:of|any|the|between|if|when|add|multiply|compare|ing) )2(?= {_NOUN})", "~2"),
    (
        rf"(?<={_OPERATOR} (?:\d+ )?)(?!{_SHORT_WORD})([a-zπ])([a-z])|(π)([a-z])",
        r"\1\3 \2\4",
    ),
)
_PORTION = regex.compile(
    r"(?<= )(?:\( (?P<whole>\d{1,9}) \+ (?P<top>\d{1,9}) / (?P<bottom>[1-9]\d{0,8}) \)"
    r"|~?(?P<top>-?\d{1,9}) / (?P<bottom>[1-9]\d{0,8})"
    r"|(?P<decimal>-?\d{1,9}(?:\.\d{1,9})?) (?P<percent>%)|(?P<decimal>-?\d{1,9}\.\d{1,9}))(?= )"
)


@lru_cache(maxsize=2048)
def read(statement: str) -> Tokens:
    text = plain_notation(without_emphasis(statement)).strip()
    for pattern, plain in _TYPING:
        text = pattern.sub(plain, text)
    text = _reworded(" ".join(key_tokens(text)), _NOT_COUNTING)
    tokens = _reworded(in_figures(text), _MEANINGS).split()
    return [
        "an" if _is_article(*tokens[index : index + 3]) else token
        for index, token in enumerate(tokens)
    ]


def by_value(tokens: Tokens) -> Tokens:
    """With one spelling for 0.5, 50% and 1/2, unless the statement is about their spellings."""
    spellings: dict[Fraction, str] = {}

    def value_of(found: regex.Match[str]) -> str:
        if found["decimal"]:
            value = Fraction(Decimal(found["decimal"])) / (100 if found["percent"] else 1)
        else:
            value = int(found["whole"] or 0) + Fraction(int(found["top"]), int(found["bottom"]))
            if value.denominator != int(found["bottom"]):
                return found[0]
        return str(value) if spellings.setdefault(value, found[0]) == found[0] else found[0]

    return _PORTION.sub(value_of, f" {' '.join(tokens)} ").split()


def is_number(token: str) -> bool:
    return bool(_NUMBER.fullmatch(token))


def is_symbol(token: str) -> bool:
    """A variable, a constant, or a name whose case matters, such as CO."""
    return token != "I" and bool(_SYMBOL.fullmatch(token))


def is_value(token: str) -> bool:
    return is_number(token) or is_symbol(token)


def _reworded(text: str, phrases: list[tuple[regex.Pattern[str], str]]) -> str:
    for pattern, plain in phrases:
        text = " ".join(pattern.sub(plain, f" {text} ").split())
    return text


def _is_article(token: str, following: str = "", third: str = "") -> bool:
    """True in "a square", and false in "a divides b" and "a is even"."""
    if token not in ("a", "A"):
        return False
    verb = _VERB.fullmatch(following) and not _is_content_word(third)
    return is_number(following) or (_is_content_word(following) and not verb)


def _is_content_word(token: str) -> bool:
    return len(token) > 1 and token.isalpha() and bool(content_words(token))
