"""The limits on what a save may hold."""

from epigraph.chats.transcript import Transcript
from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.core.limits import check_length, check_storable
from epigraph.settings import Settings

_PATH = ("content",)


def check_transcript(sent: Transcript, settings: Settings) -> None:
    check_turn_count(len(sent.turns), settings)
    calls = [call for turn in sent.turns for call in turn.calls]
    plans = filter(None, [sent.plan, *(call.plan for call in calls)])
    nodes = [node for plan in plans for node in plan.nodes]
    ids = [mark.id or "" for turn in sent.turns for mark in turn.marks]
    ids += [name for call in calls for name in (call.id, call.tool, call.tag or "")]
    ids += [node.id for node in nodes]
    # JSON sent as text can hide in an escape what the check of the argument would have seen.
    for text in [sent.title or "", *ids, *(turn.text for turn in sent.turns)]:
        check_storable(text, _PATH)
    for id in ids:
        check_length(id, "An id in the content", settings.max_id_length, "max-id-length", _PATH)
    for title in [sent.title or "", *(node.title for node in nodes)]:
        check_length(title, "A title", settings.max_statement_length, "max-statement-length", _PATH)


def check_turn_count(count: int, settings: Settings) -> None:
    if count > settings.max_turns:
        message = (
            f"The chat would have {count:,} turns, and the limit is {settings.max_turns:,}"
            " (EPIGRAPH_MAX_TURNS). Go on in a new chat."
        )
        raise EpigraphError(ErrorCode.TOO_LARGE, message, path=_PATH, rule="max-turns")
