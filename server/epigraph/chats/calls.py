"""The tutor's tools: quizzes, plan operations and the rest."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from epigraph.chats.plans import Tree
from epigraph.chats.transcript import Call, CallState, Outcome, Result
from epigraph.chats.view import Plan
from epigraph.chats.wire import Path, Time, Wire, decoded, fields_of, parse

QUIZ = "quiz"
PLAN_INIT = "plan_init"
PLAN_MARK_DONE = "plan_mark_done"

_SUMMARY_LENGTH = 160
_FAILURES = ("error", "failed", "dismissed", "cancelled", "canceled", "skipped")
# An app's own tool may be a quiz under another name.
_GIVEAWAYS = ("answer", "correct", "explanation", "solution", "key", "expected")


class _Answer(Wire):
    question_text: str | None = None
    node_id: str | None = None
    answer: Any = None
    answers: list[Any] | None = None
    correct: bool | None = None
    dont_know: bool | None = None
    note: str | None = None
    answered_at: Time = None


def is_plan_operation(call: Call) -> bool:
    return call.tool.startswith("plan_")


def open_call(id: str, tool: str, arguments: object) -> Call:
    """Arguments may still be streaming in, so none is required."""
    given = fields_of(decoded(arguments))
    call = Call(id=id, tool=tool)
    if tool == QUIZ:
        tag = _words(given.get("nodeId")) or None
        return Call(id=id, tool=tool, tag=tag, question=_words(given.get("question")))
    if tool == PLAN_MARK_DONE:
        return Call(id=id, tool=tool, tag=_words(given.get("id", given.get("nodeId"))) or None)
    if is_plan_operation(call):
        return Call(id=id, tool=tool, plan=_proposed_plan(tool, given))
    return call


def settle(call: Call, result: Result, path: Path) -> Call:
    """The call with its result. `path` is where that result is, for errors."""
    output = decoded(result.output)
    changes: dict[str, Any] = {}
    if result.failed or _reports_failure(output):
        changes = {"state": CallState.FAILED, "plan": None}
    elif call.tool == QUIZ:
        changes = _answered(call, parse(_Answer, fields_of(output), path))
    elif not is_plan_operation(call):
        changes = {"summary": _summary(output)}
    elif tree := fields_of(output).get("tree"):
        changes = {"plan": parse(Tree, tree, (*path, "tree")).plan() or Plan()}
    return call.model_copy(update={"state": CallState.SUCCEEDED} | changes)


def _proposed_plan(tool: str, given: Mapping[str, Any]) -> Plan | None:
    if "tree" not in given and tool.startswith(("plan_add", "plan_update", "plan_remove")):
        return None  # Its nodes are a part of the plan, not the whole.
    try:
        return Tree.model_validate(given.get("tree", given)).plan()
    except ValidationError:
        return None


def _reports_failure(output: object) -> bool:
    if isinstance(output, str):
        return output.lstrip().lower().startswith(_FAILURES)
    said = fields_of(output)
    return (
        said.get("ok") is False
        or said.get("success") is False
        or said.get("status") in _FAILURES
        or any(said.get(flag) for flag in (*_FAILURES, "isError"))
    )


def _answered(call: Call, reply: _Answer) -> dict[str, Any]:
    chosen = reply.answers or (reply.answer if isinstance(reply.answer, list) else [reply.answer])
    answer = ", ".join(filter(None, map(_label, chosen)))
    left_blank = not answer and (reply.correct is None or reply.answers == [])
    if reply.dont_know:
        outcome = Outcome.DONT_KNOW
    elif reply.correct:
        outcome = Outcome.CORRECT
    elif left_blank:
        return {"state": CallState.FAILED}
    else:
        outcome = Outcome.UNGRADED if reply.correct is None else Outcome.INCORRECT
    return {
        "outcome": outcome,
        "answer": answer,
        "note": reply.note or "",
        "answered_at": reply.answered_at,
        "question": call.question or reply.question_text or "",
        "tag": call.tag or reply.node_id or None,
    }


def _label(choice: object) -> str:
    if isinstance(choice, dict):
        return _words(choice.get("label")) or _words(choice.get("value"))
    return _words(choice)


def _words(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _summary(output: object) -> str:
    if isinstance(output, dict):
        text = ", ".join(
            f"{name}: {words}"
            for name, value in output.items()
            if (words := _words(value)) and not any(each in name.lower() for each in _GIVEAWAYS)
        )
    else:
        text = _words(output)
    return text if len(text) <= _SUMMARY_LENGTH else text[: _SUMMARY_LENGTH - 1] + "…"
