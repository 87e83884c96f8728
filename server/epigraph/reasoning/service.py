"""The entry points. They differ only in what grounds the prompt, and in what code can build."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from epigraph.access.workspaces import lock_workspace
from epigraph.core.errors import EpigraphError, ErrorCode, Problem, not_found, raise_any
from epigraph.core.ids import content_digest, new_id
from epigraph.core.proposals import parse_proposal
from epigraph.core.values import now
from epigraph.db.database import Graph, Reader, Transaction
from epigraph.learning.maps import resolve_ids
from epigraph.llm import Models, Prompt, Usage
from epigraph.reasoning import instructions, phases, prompts
from epigraph.reasoning.drafts import draft_merge, draft_plan
from epigraph.reasoning.generation import Brief, Order, find_resent, generate, id_taken
from epigraph.reasoning.grounding import Student, load_grounding, load_student
from epigraph.reasoning.merges import check_resolutions, get_merges
from epigraph.reasoning.model import GraphSource, Merge, ReasoningGraph, Request, Resolution
from epigraph.reasoning.phases import PhaseGraph, PhaseProposal
from epigraph.reasoning.plan_rules import verify_arcs, verify_coverage
from epigraph.reasoning.proposal import GraphProposal
from epigraph.reasoning.steering import Steering
from epigraph.reasoning.store import get_graphs
from epigraph.reasoning.syllabus import load_syllabus
from epigraph.reasoning.verify import Ending, Referents, check_argument, check_size, ending_for

MOST_ARCS = 100


async def generate_graph(
    graph: Graph, models: Models, request: Request, id: str | None = None, proposal: object = None
) -> ReasoningGraph:
    """A plan if the request has an `arc_limit`, and otherwise an explanation."""
    source = GraphSource.MANUAL if request.arc_limit is None else GraphSource.COORDINATION_PLAN
    digest = content_digest([request.model_dump(mode="json"), proposal])
    order = Order(id or new_id("reasoning"), digest, source, request, proposal)
    return await _fulfil(graph, models, order)


async def refresh_graph(
    graph: Graph, models: Models, id: str, successor_id: str | None = None, proposal: object = None
) -> ReasoningGraph:
    if not (old := (await get_graphs(graph, [id])).get(id)):
        raise not_found("reasoning graph", id, "id")
    if old.merge_id:
        message = "A merge's graph records a decision, so it has no successor."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, path=["id"], rule="merge-graph")
    request = old.request
    if request.plan_id is None:  # The plan that it dwelt on may have been deleted.
        request = request.model_copy(update={"plan_arc": None})
    new, digest = successor_id or new_id("reasoning"), content_digest([id, proposal])
    order = Order(new, digest, GraphSource.LOOP, request, proposal, predecessor_id=id)
    return await _fulfil(graph, models, order)


async def commit_merge(
    graph: Graph,
    models: Models,
    id: str,
    resolutions: Sequence[Resolution],
    request: Request,
    proposal: object = None,
) -> Merge:
    check_resolutions(resolutions, graph.settings)
    merge = Merge(
        id=id, learner_id=request.learner_id, resolutions=list(resolutions), created_at=now()
    )
    digest = content_digest([merge.model_dump(mode="json", exclude={"created_at"}), proposal])
    await _fulfil(
        graph, models, Order(merge.graph_id, digest, GraphSource.MERGE, request, proposal, merge)
    )
    return (await get_merges(graph, [id])).get(id, merge)


async def generate_phase(
    graph: Graph,
    models: Models,
    id: str | None,
    direction: str | None,
    proposal: object,
    *,
    current: bool,
) -> PhaseGraph:
    settings, usage = graph.settings, Usage()
    check_argument(direction, settings.max_statement_length, "direction")
    phase_id, digest = id or new_id("phase"), content_digest([direction, proposal])

    async def resent(reader: Reader) -> PhaseGraph | None:
        found = (await phases.get_phases(reader, [phase_id])).get(phase_id)
        if found and found.digest != digest:
            raise id_taken(phase_id)
        return found

    if found := await resent(graph):
        return found
    if proposal is not None:
        parsed = parse_proposal(PhaseProposal, proposal)
        check_size(settings, nodes=len(parsed.nodes), links=len(parsed.links))
        raise_any(phases.verify_phase(parsed, settings))
    else:
        # Every key may read a phase graph, so it is made from what is curated alone.
        curated = graph.database.graph(graph.workspace, frozenset())
        grounding = await load_grounding(curated, direction or "", [], Student(), Steering())
        parsed = await models.propose(
            prompts.phase_prompt(direction or "", grounding),
            PhaseProposal,
            workspace=graph.workspace,
            usage=usage,
            check=partial(phases.verify_phase, settings=settings),
        )
    proposer = (usage.model or models.name or "model") if usage.calls else "caller"

    async def commit(tx: Transaction) -> PhaseGraph:
        await lock_workspace(tx)
        if not await resent(tx):
            await phases.create_phase(tx, phase_id, parsed, proposer=proposer, digest=digest)
            if current:
                await tx.run("reasoning/set_current_phase", id=phase_id)
        return (await phases.get_phases(tx, [phase_id]))[phase_id]

    return await graph.write(commit)


async def _fulfil(graph: Graph, models: Models, order: Order) -> ReasoningGraph:
    request = order.request
    if request.learner_id is None and graph.scope is not None:
        message = "This key sees only some learners, so name one of them as `learnerId`."
        raise EpigraphError(ErrorCode.FORBIDDEN, message, path=["learnerId"], rule="scope")
    check_argument(request.direction, graph.settings.max_statement_length, "direction")
    student = await load_student(graph, request.learner_id)
    if resent := await find_resent(graph, order):
        return resent
    argument = "focusIds" if request.arc_limit is None else "goalIds"
    aims = tuple(dict.fromkeys(await resolve_ids(graph, request.aim_ids, argument)))
    request = request.model_copy(update={"aim_ids": aims})
    if order.merge:
        brief = _merge_brief(graph, request, student, order.merge.resolutions)
    elif request.arc_limit is None:
        brief = await _explanation_brief(graph, request, student)
    else:
        brief = await _plan_brief(graph, request, student, request.arc_limit)
    return await generate(graph, models, replace(order, request=request), brief)


async def _explanation_brief(graph: Graph, request: Request, student: Student) -> Brief:
    direction, focus, blocks = request.direction or "", list(request.aim_ids), {}
    if request.plan_id is not None or request.plan_arc is not None:
        plan, arc = await _find_arc(graph, request)
        blocks["arc"] = prompts.arc_block(plan, arc)
        focus += plan.arcs[arc].proposition_ids
    ending = ending_for(direction)
    task = instructions.ANSWER if ending is Ending.REQUIRED else instructions.EXPLORE
    blocks["direction"] = direction
    prompt = partial(_prompt, graph, request, student, task, blocks, direction, focus, 0)
    return Brief(ending, student, prompt)


def _merge_brief(
    graph: Graph, request: Request, student: Student, resolutions: Sequence[Resolution]
) -> Brief:
    draft = partial(draft_merge, resolutions, graph.settings.max_statement_length)
    if not (blocks := prompts.merge_blocks(resolutions)):
        return Brief(Ending.REQUIRED, student, None, draft)
    text = " ".join(f"{each.question} {each.outcome}" for each in resolutions)
    task, given = instructions.MERGE, len(resolutions)
    prompt = partial(_prompt, graph, request, student, task, blocks, text, [], given)
    return Brief(Ending.REQUIRED, student, prompt, draft)


async def _plan_brief(graph: Graph, request: Request, student: Student, limit: int) -> Brief:
    if not 1 <= limit <= MOST_ARCS:
        message = f"`arcs` runs from 1 to {MOST_ARCS}."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, path=["arcs"], rule="arcs")
    direction, goals, task = request.direction or "", request.aim_ids, instructions.PLAN
    task, aimed = task.format(arcs=limit), {"direction": direction}
    if not goals:
        if not direction:
            message = "A plan needs `goalIds` or a `direction`."
            raise EpigraphError(ErrorCode.INVALID_INPUT, message, path=["goalIds"], rule="no-goal")
        prompt = partial(_prompt, graph, request, student, task, aimed, direction, [], limit)
        return Brief(Ending.PLAN, student, prompt, rules=lambda plan, _: verify_arcs(plan, limit))
    syllabus = await load_syllabus(graph, goals, student.progress, student.held)

    def rules(plan: GraphProposal, referents: Referents) -> Iterator[Problem]:
        yield from verify_arcs(plan, limit)
        yield from verify_coverage(plan, syllabus, referents)

    draft = partial(draft_plan, syllabus, limit, graph.settings.max_statement_length)
    if not (blocks := prompts.syllabus_blocks(syllabus)):
        return Brief(Ending.PLAN, student, None, draft, rules, syllabus.foundations)
    task, given = (
        f"{task}\n{instructions.TOWARD_GOALS}",
        len(syllabus.steps) + len(syllabus.foundations),
    )
    prompt = partial(
        _prompt, graph, request, student, task, blocks | aimed, direction, goals, given
    )
    return Brief(Ending.PLAN, student, prompt, draft, rules, syllabus.foundations)


async def _find_arc(graph: Graph, request: Request) -> tuple[ReasoningGraph, int]:
    id, arc = request.plan_id, request.plan_arc
    if id is None or arc is None:
        message = "`planId` and `arc` go together."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, path=["arc"], rule="plan-arc")
    plan = (await get_graphs(graph, [id])).get(id)
    if plan is None or not plan.arcs:
        raise not_found("plan", id, "planId")
    if plan.request.learner_id not in (None, request.learner_id):
        message = "That plan is for one learner. Name the same learner as `learnerId`."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, path=["planId"], rule="plan-learner")
    if not 0 <= arc < len(plan.arcs):
        message = f"The plan's arcs run from 0 to {len(plan.arcs) - 1}."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, path=["arc"], rule="plan-arc")
    return plan, arc


async def _prompt(
    graph: Graph,
    request: Request,
    student: Student,
    task: str,
    blocks: dict[str, str],
    text: str,
    focus: Sequence[str],
    given_nodes: int,
    phase: PhaseGraph | None,
) -> Prompt:
    grounding = await load_grounding(graph, text, focus, student, request.steering)
    return prompts.graph_prompt(
        task, blocks, grounding, phase, request.steering, given_nodes=given_nodes
    )
