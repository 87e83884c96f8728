"""Views built by hand, for tests of the pure parts of extraction."""

from datetime import UTC, datetime

from epigraph.chats.view import Line, LineKind, Plan, PlanNode, View


def tutor(text, **fields):
    return {"kind": LineKind.TUTOR, "text": text, **fields}


def learner(text, **fields):
    return {"kind": LineKind.LEARNER, "text": text, **fields}


def quiz(call_id, question="Which is bigger?", answer="neither", tag=None):
    text = f"{question} Answer: {answer}"
    span = (len(text) - len(answer), len(text))
    fields = {"call_id": call_id, "tag": tag, "learner_span": span}
    return {"kind": LineKind.QUIZ, "text": text, **fields}


def view_of(*lines, nodes=None, requires=()):
    shared = {"at": datetime(2026, 3, 2, tzinfo=UTC), "revision": 1}
    return View(
        plan=Plan(
            nodes=[PlanNode(id=id, title=title) for id, title in (nodes or {}).items()],
            requires=requires,
        ),
        lines=[Line(**shared | line, turn=i, position=i) for i, line in enumerate(lines)],
    )
