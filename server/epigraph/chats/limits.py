"""The limits on what a save may hold."""

from epigraph.chats.model import ChatUpload
from epigraph.chats.transcript import Transcript
from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.settings import Settings


def check_ids(upload: ChatUpload, settings: Settings) -> None:
    for argument, id in (("id", upload.id), ("learnerId", upload.learner_id)):
        if not id.strip():
            message = f"`{argument}` is empty."
            raise EpigraphError(ErrorCode.INVALID_INPUT, message, path=[argument], rule="empty")
        _check(len(id), f"characters in `{argument}`", "max_id_length", settings, argument)


def check_transcript(sent: Transcript, settings: Settings) -> None:
    check_turn_count(len(sent.turns), settings)
    calls = [call for turn in sent.turns for call in turn.calls]
    plans = filter(None, [sent.plan, *(call.plan for call in calls)])
    nodes = [node for plan in plans for node in plan.nodes]
    ids = [mark.id or "" for turn in sent.turns for mark in turn.marks]
    ids += [name for call in calls for name in (call.id, call.tool, call.tag or "")]
    ids += [node.id for node in nodes]
    longest = max(map(len, ids), default=0)
    _check(longest, "characters in a message, call or node id", "max_id_length", settings)
    longest = max([len(sent.title or ""), *(len(node.title) for node in nodes)])
    _check(longest, "characters in a title", "max_statement_length", settings)


def check_turn_count(count: int, settings: Settings) -> None:
    _check(count, "turns in the chat", "max_turns", settings)


def _check(size: int, what: str, setting: str, settings: Settings, path: str = "content") -> None:
    if size > (limit := getattr(settings, setting)):
        message = f"There are {size:,} {what}; the limit is {limit:,} (EPIGRAPH_{setting.upper()})."
        raise EpigraphError(
            ErrorCode.TOO_LARGE, message, path=[path], rule=setting.replace("_", "-")
        )
