"""Progress, from the ledger or from its cache: a `STANDS` relationship for each tally.

The cache names the rules that it was folded under. Under other rules it is passed over, and the
learner's next event replaces it.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

import orjson

from epigraph.db.database import Reader, Transaction
from epigraph.learning.mastery.state import STATE_VERSION
from epigraph.learning.model import Entry, Event, to_micros
from epigraph.learning.tally import Progress, Rules, Tally

_FORMAT = 1
_CHECKED_AT_ONCE = 100


async def load_ledgers(reader: Reader, learner_ids: Collection[str]) -> dict[str, list[Entry]]:
    """Each learner's unretracted events, in order."""
    found = await reader.run("learning/load_ledgers", ids=list(learner_ids)) if learner_ids else []
    return {id: sorted(map(Entry._make, rows)) for id, rows in found}


async def load_progress(
    reader: Reader, learner_ids: Collection[str], as_of: datetime | None = None
) -> dict[str, Progress]:
    rules = Rules.of(reader.settings)
    rows = await reader.run("learning/load_progress", ids=list(learner_ids))
    found = {row["id"]: None if as_of else _cached(row, rules) for row in rows}
    ledgers = await load_ledgers(reader, [id for id, cached in found.items() if cached is None])
    until = to_micros(as_of) if as_of else float("inf")
    return {
        row["id"]: found[row["id"]]
        or Progress(given=frozenset(row["given"])).advance(
            (entry for entry in ledgers.get(row["id"], ()) if entry.micros <= until), rules
        )
        for row in rows
    }


async def advance_progress(tx: Transaction, new: Sequence[Event]) -> None:
    """Folds in events that were just written. A late arrival refolds its learner's ledger."""
    rules = Rules.of(tx.settings)
    entries: defaultdict[str, list[Entry]] = defaultdict(list)
    for event in new:
        entries[event.learner_id].append(event.entry)
    touched = [
        {"id": id, "propositionIds": list({p for entry in each for p in entry.proposition_ids})}
        for id, each in entries.items()
    ]
    changes, late = [], []
    for row in await tx.run("learning/get_tallies", learners=touched):
        ordered, progress = sorted(entries[row["id"]]), _cached(row, rules)
        if progress and progress.precedes(ordered[0]):
            changes.append(_change(row, progress.advance(ordered, rules), rules))
        else:
            late.append(row["id"])
    await tx.run("learning/save_progress", learners=changes + await _refolded(tx, late))


async def rebuild_progress(tx: Transaction, learner_ids: Collection[str]) -> None:
    """After any change to a ledger other than an append."""
    if learner_ids:
        await tx.run("learning/save_progress", learners=await _refolded(tx, set(learner_ids)))


async def find_stale_progress(reader: Reader) -> list[str]:
    """The learners whose cache is in use and differs from their ledger."""
    rules, ids, stale = Rules.of(reader.settings), await reader.one("learning/list_learner_ids"), []
    for start in range(0, len(ids), _CHECKED_AT_ONCE):
        batch = ids[start : start + _CHECKED_AT_ONCE]
        ledgers = await load_ledgers(reader, batch)
        for row in await reader.run("learning/load_progress", ids=batch):
            change = _change(row, Progress().advance(ledgers.get(row["id"], ()), rules), rules)
            if _cached(row, rules) and (change["tallies"] or change["summary"] != row["summary"]):
                stale.append(row["id"])
    return stale


async def _refolded(tx: Transaction, learner_ids: Collection[str]) -> list[dict[str, Any]]:
    if not learner_ids:
        return []
    rules, ledgers = Rules.of(tx.settings), await load_ledgers(tx, learner_ids)
    return [
        _change(row, Progress().advance(ledgers[row["id"]], rules), rules)
        for row in await tx.run("learning/load_progress", ids=list(learner_ids))
    ]


def _cached(row: Mapping[str, Any], rules: Rules) -> Progress | None:
    given = frozenset(row["given"])
    if row["summary"] is None:
        return Progress(given=given)
    folded_under, overall, latest = orjson.loads(row["summary"])
    if folded_under != _fingerprint(rules):
        return None
    stored = dict(row["tallies"])
    # Read as one array, they take half the time.
    values = orjson.loads(f"[{','.join(stored.values())}]")
    tallies = dict(zip(stored, map(Tally._make, values), strict=True))
    return Progress(tallies, tuple(overall), latest, given)


def _change(row: Mapping[str, Any], progress: Progress, rules: Rules) -> dict[str, Any]:
    """What to write so that the stored row says the same as `progress`."""
    stored = dict(row["tallies"])
    cells: list[tuple[str, str | None, str | None]] = [
        (id, text, tally.level)
        for id, tally in progress.tallies.items()
        if (text := orjson.dumps(tuple(tally)).decode()) != stored.get(id)
    ]
    cells += [(id, None, None) for id in stored if id not in progress.tallies]
    summary = orjson.dumps([_fingerprint(rules), progress.overall, progress.latest]).decode()
    return {"id": row["id"], "summary": summary if progress.latest else None, "tallies": cells}


def _fingerprint(rules: Rules) -> list[object]:
    return [_FORMAT, STATE_VERSION, *rules]
