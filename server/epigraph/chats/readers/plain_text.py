"""`Speaker: text`, where a turn runs on until the next speaker's line."""

from collections.abc import Sequence

import regex

from epigraph.chats.model import Speaker
from epigraph.chats.readers.messages import speech
from epigraph.chats.readers.roles import INSTRUCTIONS, is_heading, signed, system_message
from epigraph.chats.readers.speakers import Labelled, cast
from epigraph.chats.transcript import Transcript, into_turns, message
from epigraph.chats.wire import unreadable

_CLOCK = r"[\[(]?\d[\d:.,/TZ -]{2,30}+(?:[AaPp][Mm])?[\])]?"
# Copying from a web page or a right-to-left chat leaves invisible marks before the name.
_LABEL = regex.compile(
    rf"[\s\p{{Cf}}]*+(?P<markup>(?:[-*•>]|#{{1,6}})\h++)?(?:{_CLOCK}[\s-]*+)?"
    r"(?P<bold>\*\*|__|\*|)\p{Cf}*+(?P<bracket>\[)?"
    r"(?P<label>\p{L}[\p{L}\p{M}\d\h.,'’_-]{0,40}?(?:\([^()]{0,40}\))?)"
    r"(?(bracket)\])[\h\p{Cf}]*+"
    r"(?:\[[\d:. ]{3,12}\])?(?:[:：](?P=bold)|(?P=bold)\h*+[:：])"
)
_DEFINITION = regex.compile(r"\s*(an?|the|any|two) \p{Ll}")
_REASONING = regex.compile(r"(?i)\((thinking|thoughts?|reasoning|internal|hidden)\)")
_HEADER_LENGTH = 300


def read(text: str, learner_speaker: str | None) -> Transcript:
    lines = text.split("\n")
    labelled = _labelled_lines(lines)
    first = min(labelled, default=0)
    hidden = {number for number, line in labelled.items() if _is_instruction(line, number > first)}
    spoken = {number: line for number, line in labelled.items() if number not in hidden}
    sides = cast(list(spoken.values()), learner_speaker)
    speakers: dict[int, Speaker] = {
        number: side for number, line in spoken.items() if (side := sides.get(line.name))
    }
    if not speakers:
        cause = "The content has no line that begins with a speaker, such as `Student: Hello`."
        raise unreadable(cause, "format")
    starts = sorted(hidden | speakers.keys())
    messages, drops = [], []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        speaker = speakers.get(start)
        if speaker is Speaker.TUTOR and _REASONING.search(labelled[start].label):
            continue
        words = "\n".join([labelled[start].words, *lines[start + 1 : end]]).strip()
        if speaker:
            words = signed(labelled[start].label, speech(speaker, words), sides)
            messages.append(message(speaker, [words]))
        elif messages:
            drops.append(system_message(f"line {start + 1}", words.count("\n") + 1))
    title = _title(lines[: starts[0]])
    return Transcript(turns=into_turns(messages), title=title, drops=tuple(drops))


def _labelled_lines(lines: Sequence[str]) -> dict[int, Labelled]:
    fences = [number for number, line in enumerate(lines) if line.count("```") % 2]
    code = {
        number
        for opening, closing in zip(fences[::2], fences[1::2], strict=False)
        # A fence that ends code stands alone; otherwise the first was never closed.
        if not lines[closing].strip("` \t")
        for number in range(opening + 1, closing)
    }
    matches = {
        number: found
        for number, line in enumerate(lines)
        if number not in code and (found := _LABEL.match(line))
    }
    # A bullet or `>` quotes somebody inside a turn, unless every speaker is set that way.
    bare = {number: found for number, found in matches.items() if not found["markup"]}
    if all(is_heading(found["label"]) for found in bare.values()):
        bare = matches
    return {
        number: Labelled(found["label"].strip(), lines[number][found.end() :])
        for number, found in bare.items()
    }


def _is_instruction(line: Labelled, mid_chat: bool) -> bool:
    """A tutor may say `System: x + y = 2`, or `System: a set of parts that work together`."""
    is_algebra = "=" in line.words and len(regex.findall(r"\p{L}{4,}", line.words)) < 2
    is_definition = mid_chat and _DEFINITION.match(line.words)
    return line.name in INSTRUCTIONS and not (is_algebra or is_definition)


def _title(header: Sequence[str]) -> str | None:
    text = "\n".join(header).strip()
    if len(text) > _HEADER_LENGTH:
        cause = f"The first {len(header)} lines have no speaker. Begin them with one, as `Tutor:`."
        raise unreadable(cause, "no-speaker")
    return regex.sub(r"(?i)^[#\s]*(title\s*:)?", "", text.partition("\n")[0]).strip() or None
