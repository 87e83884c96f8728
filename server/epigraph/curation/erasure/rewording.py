"""Takes an erased learner's words out of what others still rest on. Pure."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from epigraph.core.text.keys import match_key
from epigraph.core.text.sentences import caption
from epigraph.core.text.words import content_words
from epigraph.core.values import Frozen
from epigraph.knowledge.model import Proposition, PropositionKind

ERASED = "Its words were erased"
_SHORTEST_TELLING_START = 12


class Touched(Frozen):
    """A proposition or link that what is being erased pointed at."""

    id: str
    is_link: bool
    proposition: Proposition | None
    listed: bool
    """A curriculum worded it."""
    first: bool
    """What is being erased gave it before anything else did, and so worded it."""
    by_learner: bool
    """The learner's own words backed it."""
    credited: bool
    """False once a rewrite of the chat has taken away the turns that gave it."""


class Saying(Frozen):
    text: str
    by_learner: bool


class Remains(Frozen):
    """What is left of a proposition's evidence."""

    id: str
    quotes: list[Saying]
    turns: list[str]
    used: bool
    link_ids: list[str]


class Speech:
    """What was said in what is being erased."""

    def __init__(self, by_learner: Iterable[str], quoted: Iterable[str]) -> None:
        self.words = _words_of(by_learner)
        self.quotes = set(map(match_key, quoted))

    def may_have_worded(self, touched: Touched) -> bool:
        stated = touched.proposition
        if stated is None or touched.listed:
            return False
        return touched.first or bool(stated.aliases) or match_key(stated.statement) in self.quotes


def reworded(touched: Touched, remains: Remains, speech: Speech, limit: int) -> Proposition:
    """It is in the learner's words if it has one that they used and no remaining chat does."""
    before = touched.proposition
    assert before, "A link has no words."
    left = _words_of([*remains.turns, *(each.text for each in remains.quotes)])
    theirs = touched.first or match_key(before.statement) in speech.quotes
    # With no evidence left, a tutor's sentence that a curator approved is the curator's own.
    adopted = before.curated and not (remains.quotes or touched.by_learner)

    def is_private(text: str) -> bool:
        unshared = content_words(text) - left
        return (
            theirs
            and not adopted
            and bool(unshared & speech.words if touched.credited else unshared)
        )

    statement = before.statement
    if is_private(statement):
        statement = _best_quote(before.kind, remains.quotes)[:limit]
    renamed = statement != before.statement or is_private(before.name)
    return before.model_copy(
        update={
            "statement": statement,
            "name": caption(statement) if renamed else before.name,
            "aliases": [
                alias
                for alias in before.aliases
                if content_words(alias) <= left
                or not (
                    touched.first
                    or match_key(alias) in speech.quotes
                    or content_words(alias) - left & speech.words
                )
            ],
        }
    )


def rewritten(
    texts: Mapping[str, str],
    changes: Collection[tuple[Proposition, Proposition | None]],
    *,
    citing: Proposition | None,
) -> dict[str, str]:
    """The texts of a graph's or situation's part that change, now that a proposition's have.

    `citing` is the proposition as it is now, if the part stands for it and so may paraphrase it.
    """
    result = dict(texts)
    for before, after in changes:
        for field in ("statement", "name"):
            old, new = getattr(before, field), getattr(after, field) if after else ERASED
            if old != new:
                result = {key: _replaced(text, old, new) for key, text in result.items()}
    if citing:
        own = {"name": citing.name, "label": citing.name}
        own |= dict.fromkeys(("detail", "description"), citing.statement)
        result |= {key: text for key, text in own.items() if key in texts}
    return {key: text for key, text in result.items() if text != texts[key]}


def _replaced(text: str, old: str, new: str) -> str:
    """Also where a caption has cut the old words short."""
    text = re.sub(rf"(?<!\w){re.escape(old.rstrip('.…'))}(?!\w)…?", lambda _: new.rstrip("."), text)
    start = text.find(old[:_SHORTEST_TELLING_START])
    while text.endswith("…") and 0 <= start < len(text):
        if old.startswith(text[start:-1]):
            return text[:start] + caption(new)
        start = text.find(old[:_SHORTEST_TELLING_START], start + 1)
    return text


def _best_quote(kind: PropositionKind, quotes: Sequence[Saying]) -> str:
    """A tutor states a truth, and a learner a misconception: the other side only answers it."""
    by_learner = kind is PropositionKind.MISCONCEPTION
    ranked = sorted(quotes, key=lambda each: each.by_learner != by_learner)
    return ranked[0].text if ranked else ERASED


def _words_of(texts: Iterable[str]) -> frozenset[str]:
    return frozenset[str]().union(*map(content_words, texts))
