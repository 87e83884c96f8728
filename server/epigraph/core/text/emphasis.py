"""Telling Markdown emphasis from multiplication (2*3), subscripts (x_1) and blanks (___)."""

import regex

from epigraph.core.text.forms import UNSPACED

_RUN = regex.compile(r"\*+|_+")
_ENDS_OPERAND = regex.compile(rf"(?![{UNSPACED}])[\p{{L}}\p{{M}}\p{{N}})\]}}^]")
_STARTS_OPERAND = regex.compile(rf"(?![{UNSPACED}])[\p{{L}}\p{{N}}(\[{{\\]")


def emphasis_marks(text: str) -> set[int]:
    """The position of every character that only marks emphasis."""
    marks: set[int] = set()
    opened: dict[str, range] = {}
    for run in _RUN.finditer(text):
        mark, here = run[0], range(*run.span())
        before = text[run.start() - 1] if run.start() else " "
        after = text[run.end() : run.end() + 1] or " "
        if len(mark) > 3 or (before.isspace() and after.isspace()):
            continue
        follows_operand = bool(_ENDS_OPERAND.match(before))
        infix = follows_operand and bool(_STARTS_OPERAND.match(after))
        if infix and (mark[0] == "_" or before.isdigit() or not after.isalpha()):
            continue
        if mark in opened and not before.isspace():
            marks.update(opened.pop(mark), here)
        elif not after.isspace() and not follows_operand:
            opened[mark] = here
        # A quote may start or end inside bold words, so a double mark needs no partner.
        if len(mark) > 1 and (not infix or _beside_word(text, here)):
            marks.update(here)
    return marks


def without_emphasis(text: str) -> str:
    marks = emphasis_marks(text)
    return "".join(character for index, character in enumerate(text) if index not in marks)


def _beside_word(text: str, run: range) -> bool:
    """True of un**equal, and false of x**n."""
    around = text[max(run.start - 2, 0) : run.start] + text[run.stop : run.stop + 2]
    return len(around) == 4 and around.isalpha()
