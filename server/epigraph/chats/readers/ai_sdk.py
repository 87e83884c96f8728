"""AI SDK UI messages, from version 5 on."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from epigraph.chats.calls import open_call, settle
from epigraph.chats.readers.messages import Envelope, speech
from epigraph.chats.transcript import Call, Passage, Result, Transcript, into_turns, message
from epigraph.chats.wire import Path, Wire, parse, unreadable

_UNSPOKEN_PARTS = ("reasoning", "step-", "source", "file", "data-", "custom")


class _Part(Wire):
    type: str


class _Text(Wire):
    text: str


class _Tool(Wire):
    tool_call_id: str = Field(min_length=1)
    tool_name: str | None = None
    state: str | None = None
    input: Any = None
    output: Any = None
    preliminary: bool | None = None


class _Message(Envelope):
    parts: list[Any]


def read(items: Sequence[Any], path: Path) -> Transcript:
    return Transcript(turns=into_turns(_messages(items, path)))


def _messages(items: Sequence[Any], path: Path) -> Iterator[Passage]:
    for index, item in enumerate(items):
        here = (*path, index)
        if not (speaker := parse(Envelope, item, here).speaker(here)):
            continue
        sent = parse(_Message, item, here)
        blocks, calls = [], []
        for number, part in enumerate(sent.parts):
            where = (*here, "parts", number)
            kind = parse(_Part, part, where).type
            if kind == "text":
                blocks.append(speech(speaker, parse(_Text, part, where).text))
            elif kind == "dynamic-tool" or kind.startswith("tool-"):
                calls.append(_call(kind, parse(_Tool, part, where), where))
            elif not kind.startswith(_UNSPOKEN_PARTS):
                raise unreadable(f"AI SDK messages have no part {kind[:40]!r}.", "part", where)
        yield message(speaker, blocks, calls, id=sent.id, at=sent.time(here))


def _call(kind: str, part: _Tool, path: Path) -> Call:
    name = part.tool_name or kind.removeprefix("tool-")
    call = open_call(part.tool_call_id, name, part.input)
    failed = part.state in ("output-error", "output-denied")
    returned = part.state == "output-available" if part.state else part.output is not None
    if failed or (returned and not part.preliminary):
        result = Result(call_id=call.id, output=part.output, failed=failed)
        return settle(call, result, (*path, "output"))
    return call
