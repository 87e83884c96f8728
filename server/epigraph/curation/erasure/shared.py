"""What an erasure does to the shared graph. The caller holds the workspace's lock."""

import asyncio
from collections.abc import Mapping, Sequence

from epigraph.curation.erasure.copies import rewritten
from epigraph.curation.erasure.rewording import ERASED, Remains, Touched, reworded
from epigraph.curation.erasure.speech import Speech
from epigraph.db.database import Transaction
from epigraph.knowledge.establishment import forget_claims
from epigraph.knowledge.evidence import forget_absorbed
from epigraph.knowledge.links import delete_links
from epigraph.knowledge.model import Proposition
from epigraph.knowledge.propositions import update_propositions

Changes = Mapping[str, tuple[Proposition, Proposition | None]]
"""By id, each proposition as it was, and as it is if it stays."""

_QUOTES_READ, _CHATS_READ = 50, 10
_TEXT_KEYS = [
    *("name", "label", "summary", "detail", "considered", "breaks", "opens"),
    *("description", "text", "reason"),
]


async def release(
    tx: Transaction, touched: Sequence[Touched], link_ids: Sequence[str], speech: Speech
) -> dict[str, int]:
    """Deletes what nothing else grounds, and rewords the rest. Returns the deleted, by label."""
    by_id = {each.proposition.id: each for each in touched}
    ungrounded = await tx.one("knowledge/find_ungrounded", ids=[*by_id, *link_ids], chatId=None)
    doomed, links = set(ungrounded["propositions"]), set(ungrounded["links"])
    changes: dict[str, tuple[Proposition, Proposition | None]] = {
        id: (by_id[id].proposition, None) for id in doomed
    }
    suspects = [id for id, each in by_id.items() if id not in doomed and each.may_be_theirs]
    found = await tx.one(
        "erasure/get_remains", ids=suspects, quoteLimit=_QUOTES_READ, chatLimit=_CHATS_READ
    )
    limit = tx.settings.max_statement_length
    for remains in map(Remains.model_validate, found):
        before = by_id[remains.id].proposition
        after = await asyncio.to_thread(reworded, by_id[remains.id], remains, speech, limit)
        if after == before:
            continue
        # Only a curator's approval was left, and it was of words that are now gone.
        if after.statement == ERASED and not remains.used:
            doomed.add(after.id)
            links.update(remains.link_ids)
        changes[after.id] = (before, None if after.id in doomed else after)

    await tx.run("erasure/note_erased_author", ids=[id for id in suspects if by_id[id].first])
    await _rewrite_copies(tx, changes)
    kept = [(before, after) for before, after in changes.values() if after]
    await update_propositions(tx, [after for _, after in kept])
    restated = [after.id for before, after in kept if after.statement != before.statement]
    await forget_claims(tx, restated)
    await tx.run("erasure/forget_likenesses", ids=restated)
    await delete_links(tx, links)
    await tx.run("knowledge/delete_propositions", ids=list(doomed))
    await forget_absorbed(tx)
    return {"Proposition": len(doomed), "Link": len(links)}


async def _rewrite_copies(tx: Transaction, changes: Changes) -> None:
    """A graph or situation about someone else may repeat the words of a proposition."""
    ids = [
        id
        for id, (before, after) in changes.items()
        if after is None or (after.statement, after.name) != (before.statement, before.name)
    ]
    copies = []
    for copy in await tx.one("erasure/list_copies", ids=ids, keys=_TEXT_KEYS):
        citing = None
        if copy["cites"]:
            before, after = changes[copy["cites"]]
            citing = after or before.model_copy(update={"name": ERASED, "statement": ERASED})
        pairs = [changes[id] for id in copy["propositionIds"]]
        if texts := rewritten(dict(copy["texts"]), pairs, citing=citing):
            copies.append({"elementId": copy["elementId"], "texts": texts})
    await tx.run("erasure/rewrite_copies", copies=copies)
