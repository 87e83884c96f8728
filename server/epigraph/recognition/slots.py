"""A slot's type: what its taught values have shown, and so what else it may take.

Whatever could make a value mean more than a name or a thing is a *trait*: a negation, a
preposition, a number, a symbol, a change of case. A slot takes a value only if its examples have
shown each of the value's traits.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Self

import regex

from epigraph.recognition.lexicon import ALSO_NAMES, ARTICLES, is_grammar, qualifier_kind
from epigraph.recognition.numbers import NUMBER_WORDS, number_in
from epigraph.recognition.tokens import Token

_ADVERB = regex.compile(r".{3,}(?:[abdehknrstg]|al|ul)ly")
_PLURAL = regex.compile(r"\p{Ll}.*[^siu]s")
_LONGEST_NUMBER = 6
_LONGEST_UNSPACED_WORD = 6


@dataclass(frozen=True)
class Stretch:
    """Some tokens of a sentence."""

    tokens: Sequence[Token]
    before: Token | None

    @classmethod
    def of(cls, sentence: Sequence[Token], start: int, end: int) -> Self:
        return cls(sentence[start:end], sentence[start - 1] if start else None)

    @property
    def follows_number(self) -> bool:
        return self.before is not None and self.before.text[-1].isdigit()

    def without_article(self) -> "Stretch":
        """Any thing may have an article, but "7 a day" is a rate."""
        if len(self.tokens) > 1 and self.tokens[0].key in ARTICLES and not self.follows_number:
            return Stretch(self.tokens[1:], self.tokens[0])
        return self


@dataclass(frozen=True)
class SlotType:
    numeric: bool
    widest: int
    """The most words in a taught value."""
    reach: int
    """The most tokens that a value can have."""
    traits: frozenset[str]
    words: frozenset[str]

    @classmethod
    def learn(cls, values: Collection[Stretch]) -> Self:
        numeric = all(number_in(value.tokens) is not None for value in values)
        traits = _number_traits if numeric else _traits
        bare = [value.without_article() for value in values]
        widest = max(_width(value.tokens) for value in bare)
        longest = max(len(value.tokens) for value in bare)
        unspaced = any(token.is_unspaced for value in values for token in value.tokens)
        return cls(
            numeric=numeric,
            widest=widest,
            reach=_LONGEST_NUMBER
            if numeric
            else longest + (_LONGEST_UNSPACED_WORD if unspaced else 2),
            traits=frozenset(trait for value in (*values, *bare) for trait in traits(value)),
            words=frozenset(token.key for value in values for token in value.tokens),
        )

    def objection(self, value: Stretch, vocabulary: Collection[str]) -> str | None:
        """Why it does not take these words. `vocabulary` is what the patterns give a meaning."""
        if self.numeric:
            if number_in(value.tokens) is None:
                return "is not a number"
            return self._untaught(_number_traits(value))
        value = value.without_article()
        if objection := self._untaught(_traits(value)):
            return objection
        for token in value.tokens if len(value.tokens) > 1 else ():
            if token.key in vocabulary and token.key not in self.words:
                return f'holds "{token.text}", which has another place in the patterns'
        spare = self.widest > 1 or _is_compound(value.tokens)
        if _width(value.tokens) > self.widest + spare:
            return "has more words than the values that were taught"
        return None

    def _untaught(self, traits: Iterator[str]) -> str | None:
        new = next((trait for trait in traits if trait not in self.traits), None)
        return new and f"has {new}, which was not taught there"


def is_qualified(tokens: Sequence[Token]) -> bool:
    return any(qualifier_kind(token.key.casefold()) for token in tokens)


def _number_traits(value: Stretch) -> Iterator[str]:
    for token in value.tokens:
        if token.key[0].isalpha():
            yield "a number in words"
        elif token.key != "/" and not token.text[-1].isnumeric():
            yield f'the symbol "{token.key}"'


def _traits(value: Stretch) -> Iterator[str]:
    tokens = value.tokens
    if len(tokens) == 1 and tokens[0].text in ALSO_NAMES:
        return
    for token in tokens:
        yield from _word_traits(token.key.casefold())
    for place, token in (("start", tokens[0]), ("end", tokens[-1])):
        if is_grammar(token.key):
            yield f'"{token.key}" at its {place}'
    if _width(tokens) > 1:
        yield from _phrase_traits(value)


@lru_cache(maxsize=4096)
def _word_traits(word: str) -> tuple[str, ...]:
    traits = []
    for part in dict.fromkeys([word, *filter(None, word.split("-"))]):
        if kind := qualifier_kind(part):
            traits.append(f'the {kind} "{part}"')
        elif part in NUMBER_WORDS or (part[-1:].isnumeric() and not part[0].isalpha()):
            traits.append("a number")
    if is_grammar(word):
        traits.append(f'the word "{word}"')
    elif not any(map(str.isalnum, word)):
        traits.append(f'the symbol "{word}"')
    return tuple(traits)


def _phrase_traits(value: Stretch) -> Iterator[str]:
    """The signs that several words are more than one noun phrase."""
    tokens = value.tokens
    if value.before and value.follows_number and value.before.end == tokens[0].start:
        yield "the ending of a number"
    if any(_ADVERB.fullmatch(token.key) for token in tokens):
        yield "an adverb"
    # "Polar bears have" and "7 Lego bricks" name one thing; "than Tom thinks" does not.
    opens = (value.before is None or value.follows_number) and _PLURAL.fullmatch(tokens[-1].text)
    for index, (first, second) in enumerate(pairwise(tokens)):
        if is_grammar(second.key):
            continue
        if first.text.islower() and second.text.istitle() and not is_grammar(first.key):
            yield "a name after an ordinary word"
        if first.text.istitle() and second.text.islower() and not (opens and index == 0):
            yield "an ordinary word after a capital"
        if _PLURAL.fullmatch(first.text):
            yield "a word after a plural or a verb"


def _is_compound(tokens: Sequence[Token]) -> bool:
    """As "Mary Jane" and "baseball cards" are."""
    return all(token.text.istitle() for token in tokens) or bool(_PLURAL.fullmatch(tokens[-1].text))


def _width(tokens: Sequence[Token]) -> int:
    """In words. A run of a script without spaces counts as one."""
    return len(tokens) - sum(a.is_unspaced and b.is_unspaced for a, b in pairwise(tokens))
