"""Grading a quiz that has a key and an answer but no verdict. A doubt is never a miss.

An answer may arrive in a later save than its question, so the options and the key wait in the
store. They wait as digests, which can be compared but cannot turn up in a view or a prompt.
"""

import json
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from epigraph.chats.transcript import Choice, Outcome, Sheet
from epigraph.chats.wire import fields_of, listed, words_of
from epigraph.core.ids import derived_id

_LABELS = ("label", "text")
_VALUES = ("value", "id")
_NUMBER = re.compile(r"-?\d{1,20}(\.\d{1,20}|/[1-9]\d{0,20})?", re.ASCII)


def label_of(choice: object) -> str:
    return next(filter(None, map(words_of, _names(choice))), "")


def answer_sheet(options: object, key: object) -> Sheet:
    """Options are a list, or an object from values to labels. They may mark their own key."""
    if isinstance(options, dict):
        options = [{"value": value, "label": label} for value, label in options.items()]
    offered = listed(options)
    marked = [
        each
        for each in offered
        if any(fields_of(each).get(flag) is True for flag in ("correct", "isCorrect", "is_correct"))
    ]
    return Sheet(options=_choices(offered), key=_choices(listed(key)) or _choices(marked))


def grade(sheet: Sheet, answers: Sequence[object]) -> Outcome:
    given = _choices(answers)
    if not (sheet.key and given):
        return Outcome.UNGRADED
    right = {_place(each, sheet.options or sheet.key) for each in sheet.key}
    chosen = {_place(each, sheet.options or sheet.key) for each in given}
    if None not in right | chosen:
        return Outcome.CORRECT if chosen == right else Outcome.INCORRECT
    # Other words may mean the same as the key. Another number does not.
    numbers = [each.number for each in (*sheet.key, *given)]
    if not sheet.options and all(numbers) and len(set(numbers)) == len(numbers) == 2:
        return Outcome.INCORRECT
    return Outcome.UNGRADED


def _place(choice: Choice, options: Sequence[Choice]) -> int | None:
    """The one option that a choice names, by the strictest spelling that tells them apart."""
    for spelling in choice.spellings:
        places = [index for index, option in enumerate(options) if spelling in option.spellings]
        if len(places) == 1:
            return places[0]
    return None


def _choices(values: Sequence[object]) -> tuple[Choice, ...]:
    return tuple(_choice(names) for each in values if (names := _names(each)))


def _choice(names: Sequence[Any]) -> Choice:
    loose = [_loosely(name) for name in names]
    whole = [json.dumps(names)] if len(names) > 1 else []
    exact = [_digest("exact", each) for each in (*whole, *map(json.dumps, names))]
    return Choice(
        spellings=(*exact, *(_digest("loose", each) for each in loose)),
        number=_digest("number", str(Fraction(loose[0]))) if _NUMBER.fullmatch(loose[0]) else None,
    )


def _names(choice: object) -> list[Any]:
    """A choice's label and value, or the choice itself."""
    if not isinstance(choice, dict):
        return [choice] if words_of(choice).strip() else []
    found = (
        [choice[name] for name in names if words_of(choice.get(name)).strip()][:1]
        for names in (_LABELS, _VALUES)
    )
    return [name for first in found for name in first]


def _loosely(name: object) -> str:
    """Without case, extra spaces, the dollar signs of LaTeX or a decimal's trailing zeros."""
    text = " ".join(unicodedata.normalize("NFKC", words_of(name)).casefold().split())
    text = re.sub(r"\A\$(.+)\$\Z", r"\1", text).replace("\u2212", "-").replace("\u2044", "/")
    return text.rstrip("0").rstrip(".") if "." in text and _NUMBER.fullmatch(text) else text


def _digest(kind: str, text: str) -> str:
    return derived_id("", kind, text)[-12:]
