"""What the formats that are lists of messages have in common."""

import re
from typing import Any

from epigraph.chats.model import Speaker
from epigraph.chats.wire import Path, Time, Wire, fields_of, parse, unreadable

_SPEAKERS = {"user": Speaker.LEARNER, "assistant": Speaker.TUTOR}
_UNSPOKEN_ROLES = ("system", "developer")
# Open models put their reasoning at the head of the reply. It is unclosed while it streams.
# Where the chat template supplies the opening tag, the reply holds only the closing one.
_INLINE_REASONING = re.compile(
    r"\A(?:\s*<(think|thinking)>.*?(?:</\1>\s*|\Z)|(?:(?!<think>|```).)*?</think>\n\s*)", re.DOTALL
)


class _Stamp(Wire):
    created_at: Time = None
    timestamp: Time = None


class Envelope(_Stamp):
    role: str
    id: str | None = None
    metadata: Any = None

    def speaker(self, path: Path) -> Speaker | None:
        """None for instructions to the model."""
        role = self.role.lower()
        if role not in _SPEAKERS and role not in _UNSPOKEN_ROLES:
            message = f"The role {self.role[:40]!r} is not user, assistant, system or developer."
            raise unreadable(message, "role", (*path, "role"))
        return _SPEAKERS.get(role)

    def time(self, path: Path) -> Time:
        inner = parse(_Stamp, fields_of(self.metadata), (*path, "metadata"))
        return inner.created_at or inner.timestamp or self.created_at or self.timestamp


def speech(speaker: Speaker, text: str) -> str:
    return _INLINE_REASONING.sub("", text) if speaker is Speaker.TUTOR else text
