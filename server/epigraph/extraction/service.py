"""One run over one chat: load, propose, verify, commit."""

import asyncio

from epigraph.access.workspaces import lock_workspace
from epigraph.chats.model import Chat
from epigraph.chats.store import get_chats, load_views
from epigraph.chats.view import View
from epigraph.core.errors import Drop, EpigraphError, ErrorCode, not_found
from epigraph.core.ids import new_id
from epigraph.core.proposals import parse_proposal
from epigraph.core.values import now
from epigraph.db.database import Graph, Transaction
from epigraph.extraction.merger import merge
from epigraph.extraction.model import Findings, Verified
from epigraph.extraction.prompts import PROMPT_VERSION
from epigraph.extraction.proposer import propose_with_models
from epigraph.extraction.rules import propose_by_rules
from epigraph.extraction.runs import ExtractionRun, RunStatus, save_run
from epigraph.extraction.verify import verify
from epigraph.learning.ledger import lock_learners, touch_learners
from epigraph.llm.model import Usage
from epigraph.llm.models import Models


async def extract_chat(
    graph: Graph, models: Models, chat_id: str, proposal: object = None
) -> ExtractionRun:
    """A run that fails is recorded and returned, with nothing merged."""
    chat = (await get_chats(graph, [chat_id])).get(chat_id)
    if chat is None:
        raise not_found("chat", chat_id, "chatId")
    given = None if proposal is None else parse_proposal(Findings, proposal)
    run = ExtractionRun(
        id=new_id("run"), chat_id=chat_id, status=RunStatus.SUCCEEDED, started_at=now()
    )
    if given is None and chat.extracted:
        return _ended(run)
    # Read after the chat, so the checkpoint never claims more than the view held.
    view = (await load_views(graph, [chat_id]))[chat_id]
    usage = Usage()
    drops: list[Drop] = []
    try:
        if given is not None:
            run, findings = run.model_copy(update={"proposer": "caller"}), given
        elif models.configured:
            run = run.model_copy(update={"proposer": models.name, "prompt_version": PROMPT_VERSION})
            findings, drops = await propose_with_models(
                models, view, workspace=graph.workspace, usage=usage
            )
        else:
            run = run.model_copy(update={"proposer": "rules"})
            findings = await asyncio.to_thread(propose_by_rules, view)
        verified = await asyncio.to_thread(
            verify,
            findings,
            view,
            max_statement_length=graph.settings.max_statement_length,
            checkpoint=chat.checkpoint,
        )
        proposed = _metered(run, usage).model_copy(update={"drops": (*drops, *verified.drops)})
        return await graph.write(lambda tx: _commit(tx, chat, view, verified, proposed))
    except EpigraphError as error:
        failed = _ended(_metered(run, usage), status=RunStatus.FAILED, error=error.problems[0])
        await graph.write(lambda tx: save_run(tx, failed))
        return failed


async def _commit(
    tx: Transaction, seen: Chat, view: View, verified: Verified, run: ExtractionRun
) -> ExtractionRun:
    await lock_workspace(tx)
    await lock_learners(tx, [seen.learner_id])
    chat = (await get_chats(tx, [seen.id])).get(seen.id)
    if chat is None or (chat.epoch, chat.created_at) != (seen.epoch, seen.created_at):
        message = "The chat was rewritten while this run read it, so the run is void."
        raise EpigraphError(ErrorCode.CONFLICT, message, rule="chat-replaced")
    merged = await merge(tx, chat, view.plan, verified)
    run = _ended(
        run,
        propositions_added=merged.propositions_added,
        links_added=merged.links_added,
        events_written=merged.events_written,
        drops=(*run.drops, *merged.drops),
    )
    await save_run(tx, run, merged.proposition_ids)
    await tx.run("extraction/advance_checkpoint", chatId=chat.id, revision=seen.revision)
    await touch_learners(tx, [chat.learner_id])
    return run


def _metered(run: ExtractionRun, usage: Usage) -> ExtractionRun:
    return run.model_copy(
        update={
            "model_calls": usage.calls,
            "input_tokens": usage.input_tokens,
            "output_tokens": usage.output_tokens,
        }
    )


def _ended(run: ExtractionRun, **outcome: object) -> ExtractionRun:
    return run.model_copy(update={"ended_at": now(), **outcome})
