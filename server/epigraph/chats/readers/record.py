"""The native chat record: messages, with a title and a plan tree around them."""

from collections.abc import Callable, Sequence
from typing import Any

from epigraph.chats.plans import Tree
from epigraph.chats.transcript import Transcript
from epigraph.chats.wire import Path, Time, Wire, parse


class _Record(Wire):
    messages: list[Any]
    title: str | None = None
    tree: Tree | None = None
    created_at: Time = None


def read(value: object, read_messages: Callable[[Sequence[Any], Path], Transcript]) -> Transcript:
    record = parse(_Record, value, ("content",))
    tree = record.tree or Tree.model_validate({})
    return read_messages(record.messages, ("content", "messages")).model_copy(
        update={
            "title": (record.title or "").strip() or None,
            "plan": tree.plan(),
            "plan_version": tree.version,
            "started_at": record.created_at,
        }
    )
