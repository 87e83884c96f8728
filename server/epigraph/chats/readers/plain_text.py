"""`Speaker: text`, where a turn runs on until the next speaker's line."""

from collections.abc import Sequence

import regex

from epigraph.chats.model import Speaker
from epigraph.chats.readers.messages import speech
from epigraph.chats.readers.speakers import Labelled, cast
from epigraph.chats.transcript import Transcript, into_turns, message
from epigraph.chats.wire import unreadable

_CLOCK = r"[\[(]?\d[\d:.,/TZ -]{2,30}+(?:[AaPp][Mm])?[\])]?"
_LABEL = regex.compile(
    rf"\s*+(?:{_CLOCK}[\s-]*+)?(?P<bold>\*\*|__|\*|)"
    r"(?P<label>\p{L}[\p{L}\p{M}\d\h.,'’_-]{0,40}?(?:\([^()]{0,40}\))?)\h*+"
    r"(?:\[[\d:. ]{3,12}\])?(?:[:：](?P=bold)|(?P=bold)\h*+[:：])"
)
_INSTRUCTIONS = ("system", "system prompt", "developer")
_HEADER_LENGTH = 300


def read(text: str, learner_speaker: str | None) -> Transcript:
    lines = text.split("\n")
    labelled = _labelled_lines(lines)
    hidden = {number for number, line in labelled.items() if _is_instruction(line)}
    spoken = {number: line for number, line in labelled.items() if number not in hidden}
    sides = cast(list(spoken.values()), learner_speaker)
    speakers: dict[int, Speaker] = {
        number: side for number, line in spoken.items() if (side := sides.get(line.name))
    }
    if not speakers:
        cause = "The content has no line that begins with a speaker, such as `Student: Hello`."
        raise unreadable(cause, "format")
    starts = sorted(hidden | speakers.keys())
    messages = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        if speaker := speakers.get(start):
            words = "\n".join([labelled[start].words, *lines[start + 1 : end]]).strip()
            messages.append(message(speaker, [speech(speaker, words)]))
    return Transcript(turns=into_turns(messages), title=_title(lines[: starts[0]]))


def _labelled_lines(lines: Sequence[str]) -> dict[int, Labelled]:
    fences = [number for number, line in enumerate(lines) if line.count("```") % 2]
    code = {
        number
        for opening, closing in zip(fences[::2], fences[1::2], strict=False)
        # A fence that ends code stands alone; otherwise the first was never closed.
        if not lines[closing].strip("` \t")
        for number in range(opening + 1, closing)
    }
    return {
        number: Labelled(found["label"].strip(), line[found.end() :])
        for number, line in enumerate(lines)
        if number not in code and (found := _LABEL.match(line))
    }


def _is_instruction(line: Labelled) -> bool:
    """`System: x + y = 2` is algebra."""
    return line.name in _INSTRUCTIONS and "=" not in line.words


def _title(header: Sequence[str]) -> str | None:
    text = "\n".join(header).strip()
    if len(text) > _HEADER_LENGTH:
        cause = f"The first {len(header)} lines have no speaker. Begin them with one, as `Tutor:`."
        raise unreadable(cause, "no-speaker")
    return regex.sub(r"(?i)^[#\s]*(title\s*:)?", "", text.partition("\n")[0]).strip() or None
