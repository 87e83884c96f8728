"""A placement's revisions. Pure.

A node's local id is its proposition's id. Its value is true or false once a graded answer has
settled it, the learner's words after a self-report, and null if it could never be asked.
"""

from collections.abc import Collection, Iterable, Mapping

from epigraph.core.graphs import reachable
from epigraph.core.ids import derived_id
from epigraph.situations.model import (
    Confidence,
    Edge,
    Node,
    Question,
    Situation,
    SituationKind,
    SituationRelationship,
    SituationStatus,
    Step,
    Value,
)
from epigraph.situations.placement.choice import Choice, Territory
from epigraph.situations.placement.history import chances
from epigraph.situations.placement.survey import Survey


def list_unknowns(survey: Survey) -> list[str]:
    outlook = survey.outlook
    unanswered = (id for id in survey.requires if not outlook.tally(id).answer_count)
    return sorted(id for id in unanswered if id not in outlook.inferred)


def started(
    empty: Situation,
    step: Step,
    survey: Survey,
    statements: Mapping[str, str],
    askable: Collection[str] | None,
) -> Situation:
    """`statements` has one for each unknown."""
    nodes = [
        Node(
            local_id=id,
            label=statements[id],
            kind=SituationKind.UNKNOWN,
            status=SituationStatus.UNKNOWN,
            confidence=Confidence.LOW,
            proposition_id=id,
            askable=askable is None or id in askable,
        )
        for id in sorted(statements)
    ]
    edges = [
        Edge(
            local_id=derived_id("requires", id, target),
            source=id,
            relationship=SituationRelationship.REQUIRES,
            target=target,
        )
        for id in sorted(statements)
        for target in _unknowns_beneath(id, survey, statements)
    ]
    draft = _Draft(empty, nodes, edges, survey)
    return draft.finish(step)


def continued(situation: Situation, step: Step, survey: Survey, pass_score: float) -> Situation:
    """After a graded answer, a self-report or a skip."""
    draft = _Draft(situation, situation.nodes, situation.edges, survey)
    if question := situation.question:
        if step.score is not None:
            draft.grade(question.node_id, passed=step.score >= pass_score)
        elif step.answer is not None:
            draft.resolve(question.node_id, step.answer, Confidence.LOW, "A self-report.")
    return draft.finish(step)


def list_placed(situation: Situation) -> list[str]:
    """The propositions that passes settled, and that have no graded answer of their own."""
    graded = {step.asked_id for step in situation.steps if step.score is not None}
    known = (n for n in situation.nodes if n.value is True and n.local_id not in graded)
    return sorted({node.proposition_id for node in known if node.proposition_id})


class _Draft:
    """The next revision while it is being worked out."""

    def __init__(
        self, situation: Situation, nodes: Iterable[Node], edges: list[Edge], survey: Survey
    ) -> None:
        self._situation, self._edges = situation, edges
        self._nodes = {node.local_id: node for node in nodes}
        self._reasons: dict[str, str] = {}
        self._asked = {step.question.node_id for step in situation.steps if step.question}
        requires: dict[str, list[str]] = {id: [] for id in self._nodes}
        for edge in edges:
            requires[edge.source].append(edge.target)
        # This placement's own answers are already counted, as what is settled.
        tallies = survey.outlook.progress.tallies
        own = {id: tallies[id].level for id in tallies if id not in self._asked}
        self._territory = Territory(requires, chances(survey.requires, own, survey.classmates))

    def grade(self, id: str, *, passed: bool) -> None:
        implied = "Required by {!r}, which was passed." if passed else "Requires {!r}, a miss."
        for each in self._territory.settles(id, passed=passed) - self._settled().keys():
            self.resolve(each, passed, Confidence.MEDIUM, implied.format(id))
        self.resolve(id, passed, Confidence.HIGH, "Passed." if passed else "Missed.")

    def resolve(self, id: str, value: Value, confidence: Confidence, reason: str) -> None:
        update = {"status": SituationStatus.RESOLVED, "value": value, "confidence": confidence}
        self._nodes[id] = self._nodes[id].model_copy(update=update)
        self._reasons[id] = reason

    def finish(self, step: Step) -> Situation:
        """Chooses the next question. With none left to ask, what is still open is closed."""
        still_open = [node for node in self._nodes.values() if node.open]
        askable = {node.local_id for node in still_open if node.askable and node.proposition_id}
        if choice := self._territory.choose(self._settled(), askable - self._asked):
            step = step.model_copy(update={"question": _question(self._nodes[choice.id], choice)})
        else:
            for node in still_open:
                self.resolve(node.local_id, None, Confidence.LOW, "No question could settle it.")
        return self._situation.advanced(
            step, nodes=list(self._nodes.values()), edges=self._edges, reasons=self._reasons
        )

    def _settled(self) -> dict[str, bool]:
        return {id: node.value for id, node in self._nodes.items() if isinstance(node.value, bool)}


def _unknowns_beneath(id: str, survey: Survey, unknowns: Collection[str]) -> list[str]:
    """Those that it requires directly, or by way of what is answered or inferred."""
    between = reachable(survey.requires, [id], lambda each: each not in unknowns)
    return sorted({each for via in between for each in survey.requires[via] if each in unknowns})


def _question(node: Node, choice: Choice) -> Question:
    return Question(
        node_id=node.local_id,
        text=f"Can you show that you know this? {node.label}",
        reason=(
            f"Of the propositions still in doubt, a pass settles {choice.settled_by_pass}"
            f" and a miss settles {choice.settled_by_miss}."
        ),
    )
