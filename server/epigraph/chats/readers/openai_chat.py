"""OpenAI chat messages, where a tool's result is a message of its own."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from epigraph.chats.calls import open_call, settle
from epigraph.chats.readers.messages import Envelope, speech
from epigraph.chats.transcript import Call, Passage, Result, Transcript, into_turns, message
from epigraph.chats.wire import Path, Wire, fields_of, parse, unreadable

_UNSPOKEN_PARTS = ("image_url", "image", "input_audio", "file", "reasoning")


def _as_parts(content: object) -> object:
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [] if content is None else content


class _Part(Wire):
    type: str
    text: str | None = Field(None, validation_alias=AliasChoices("text", "refusal"))


class _Function(Wire):
    name: str
    arguments: Any = Field(None, validation_alias=AliasChoices("arguments", "input"))


class _ToolCall(Wire):
    id: str = Field(min_length=1)
    function: _Function = Field(validation_alias=AliasChoices("function", "custom"))


class _Message(Envelope):
    content: Annotated[list[_Part], BeforeValidator(_as_parts)] = Field(default_factory=list)
    refusal: str | None = None
    tool_calls: list[_ToolCall] | None = None


class _ToolMessage(Wire):
    tool_call_id: str
    content: Any = None


def read(items: Sequence[Any], path: Path) -> Transcript:
    messages: list[tuple[Passage, list[Call]]] = []
    # A result goes to the latest call with its id, since some servers number each reply's from 0.
    places: dict[str, tuple[list[Call], int]] = {}
    loose = []
    for index, item in enumerate(items):
        here = (*path, index)
        if fields_of(item).get("role") == "tool":
            result = _result(parse(_ToolMessage, item, here))
            if result.call_id in places:
                calls, number = places[result.call_id]
                calls[number] = settle(calls[number], result, (*here, "content"))
            else:
                loose.append(result)
        elif spoken := _message(parse(_Message, item, here), here):
            calls = list(spoken.calls)
            places |= {call.id: (calls, number) for number, call in enumerate(calls)}
            messages.append((spoken, calls))
    settled = (spoken.model_copy(update={"calls": tuple(calls)}) for spoken, calls in messages)
    return Transcript(turns=into_turns(settled), loose_results=tuple(loose))


def _message(sent: _Message, path: Path) -> Passage | None:
    if not (speaker := sent.speaker(path)):
        return None
    if not sent.model_fields_set & {"content", "refusal", "tool_calls"}:
        raise unreadable(f"Message {path[-1]} has no `content` and no `parts`.", "shape", path)
    blocks = []
    for number, part in enumerate(sent.content):
        if part.type in ("text", "refusal") and part.text is not None:
            blocks.append(speech(speaker, part.text))
        elif part.type not in _UNSPOKEN_PARTS:
            cause = f"A part of type {part.type[:40]!r} in message {path[-1]} cannot be read."
            raise unreadable(cause, "part", (*path, "content", number))
    calls = [
        open_call(call.id, call.function.name, call.function.arguments)
        for call in sent.tool_calls or ()
    ]
    return message(speaker, [*blocks, sent.refusal or ""], calls, id=sent.id, at=sent.time(path))


def _result(sent: _ToolMessage) -> Result:
    output = sent.content
    if isinstance(output, list):
        output = "".join(str(fields_of(part).get("text", "")) for part in output)
    return Result(call_id=sent.tool_call_id, output=output)
