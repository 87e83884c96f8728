"""One consistent snapshot. It is kept and sorted on disk, so memory stays flat."""

from typing import IO, Any

import orjson

from epigraph.access.workspaces import lock_workspace
from epigraph.db.database import Graph, StaleReadError, Transaction
from epigraph.db.labels import identifying
from epigraph.transfer.backup.format import OWN_WORKSPACE, Totals, write_lines
from epigraph.transfer.scratch import Scratch

_PATIENCE_SECONDS = 6 * 3600
_NOT_OF_A_WORKSPACE = {"name", "revision"}
"""Its name is its id, and its revision only a lock."""
_DANGLING = """SELECT 1 FROM records AS r WHERE target IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM records WHERE key = r.target AND target IS NULL) LIMIT 1"""


async def export_workspace(graph: Graph, file: IO[bytes], *, with_keys: bool = False) -> Totals:
    spool = await graph.write(lambda tx: _read(tx, with_keys), seconds=_PATIENCE_SECONDS)
    records, relationships = spool.row("SELECT count(*), count(target) FROM records")
    totals = Totals(nodes=records - relationships, relationships=relationships)
    lines = spool.rows("SELECT line FROM records ORDER BY target IS NOT NULL, key, line")
    write_lines(file, (line for (line,) in lines), totals)
    return totals


async def _read(tx: Transaction, with_keys: bool) -> Scratch:
    await lock_workspace(tx)
    await tx.run("learning/lock_learners", ids=sorted(await tx.one("learning/list_learner_ids")))
    await tx.run("backup/lock_writers")
    spool = Scratch("CREATE TABLE records (key, target, line)")
    async for rows in tx.stream("backup/stream_nodes", withKeys=with_keys):
        records = (_spooled(labels, id, *item) for labels, id, items in rows for item in items)
        spool.write_each("INSERT INTO records VALUES (?, ?, ?)", records)
    spool.write("CREATE INDEX nodes ON records (key) WHERE target IS NULL")
    # Starting a situation about no learner takes no lock, and could be read in part.
    if spool.value(_DANGLING):
        raise StaleReadError
    return spool


def _spooled(
    labels: list[str], id: str, pointing: list[Any] | None, pairs: list[Any], times: list[Any]
) -> tuple[bytes, bytes | None, bytes]:
    label, properties = identifying(labels), dict(sorted(pairs))
    record: dict[str, Any]
    if pointing:
        type, target_labels, target_id = pointing
        target = [identifying(target_labels), target_id]
        record = {"relationship": type, "source": [label, id], "target": target}
        if "workspace" in properties:
            properties["workspace"] = OWN_WORKSPACE
    else:
        left_out = {"workspace", "id", *(_NOT_OF_A_WORKSPACE if label == "Workspace" else ())}
        properties = {key: value for key, value in properties.items() if key not in left_out}
        id = "" if label == "Workspace" else id
        record = {"node": label, "id": id, "also": sorted(set(labels) - {label})}
    record |= {"properties": properties, "times": dict(sorted(times))}
    line = orjson.dumps({key: value for key, value in record.items() if value or key == "id"})
    return orjson.dumps([label, id]), orjson.dumps(target) if pointing else None, line
