"""Tells formats apart by their content. One that has no reader is refused by name."""

import json
import re
from collections.abc import Sequence
from typing import Any

import orjson

from epigraph.chats.readers import ai_sdk, openai_chat, plain_text, record
from epigraph.chats.transcript import Transcript
from epigraph.chats.wire import Path, fields_of, unreadable
from epigraph.core.errors import EpigraphError

_READABLE = "a chat record, AI SDK UI messages, OpenAI chat messages or `Speaker: text` lines"
_JSON_START = re.compile(r'\s*(\{|\[\s*([\[\]{"]|\Z))')
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_TEXT_SIGNS = {
    "WebVTT": re.compile(r"\s*WEBVTT\b"),
    "SubRip": re.compile(r"\s*\d+\n[\d:,.]+ --> "),
    "CSV": re.compile(
        r'\s*+([\w "]*[,;\t])*?[ "]*(speaker|role)[ "]*([,;\t][\w "]*)*(?<=[\w"]) *\n',
        re.IGNORECASE,
    ),
}


def read_transcript(content: object, learner_speaker: str | None = None) -> Transcript:
    """`content` is a JSON value or a file's text."""
    _require_unicode(content)
    if isinstance(content, str):
        transcript = _read_text(content.removeprefix("\ufeff"), learner_speaker)
    else:
        transcript = _read_json(content)
    if not transcript.turns and not transcript.loose_results:
        raise unreadable("The content holds no turn by a learner or a tutor.", "empty")
    return transcript


def _require_unicode(content: object) -> None:
    try:
        json.dumps(content, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise unreadable("The content holds half of a surrogate pair.", "encoding") from None
    except RecursionError:
        raise unreadable("The content is nested too deeply.", "shape") from None


def _read_text(text: str, learner_speaker: str | None) -> Transcript:
    if _JSON_START.match(text):
        try:
            return _read_json(orjson.loads(text))
        except orjson.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise unreadable(f"The content is broken JSON at {place}.", "json") from None
    text = _TERMINAL_COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    for name, sign in _TEXT_SIGNS.items():
        if sign.match(text[:300]):
            raise _no_reader(name)
    return plain_text.read(text, learner_speaker)


def _read_json(value: object) -> Transcript:
    if isinstance(value, list):
        return _read_messages(value, ("content",))
    fields = fields_of(value)
    if "messages" in fields:
        return record.read(value, _read_messages)
    if "role" in fields:
        return _read_messages([value], ("content",))
    if "contents" in fields:
        raise _no_reader("Gemini contents")
    raise unreadable(f"The content is no transcript. Send {_READABLE}.", "format")


def _read_messages(items: Sequence[Any], path: Path) -> Transcript:
    for item in items:
        if name := _other_format(item):
            raise _no_reader(name)
    if any("parts" in fields_of(item) for item in items):
        return ai_sdk.read(items, path)
    return openai_chat.read(items, path)


def _other_format(item: object) -> str | None:
    fields = fields_of(item)
    parts, blocks = _types(fields.get("parts")), _types(fields.get("content"))
    if fields.get("role") == "model" or "" in parts:
        return "Gemini contents"
    if fields.get("toolInvocations") or "tool-invocation" in parts:
        return "AI SDK 4 messages"
    if blocks & {"tool_use", "tool_result", "thinking", "redacted_thinking"}:
        return "Anthropic messages"
    if blocks & {"input_text", "output_text"} or ("type" in fields and "role" not in fields):
        return "OpenAI Responses items"
    if fields.get("function_call"):
        return "OpenAI's retired function calls"
    return None


def _types(parts: object) -> set[str]:
    listed = parts if isinstance(parts, list) else []
    return {str(part.get("type", "")) for part in listed if isinstance(part, dict)}


def _no_reader(name: str) -> EpigraphError:
    message = f"The content looks like {name}, which Epigraph does not read. Send {_READABLE}."
    return unreadable(message, "format")
