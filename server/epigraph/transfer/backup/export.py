"""One consistent snapshot. It is sorted on disk, so memory stays flat and the locks are brief."""

import sqlite3
from contextlib import closing
from typing import IO, Any

import orjson

from epigraph.access.workspaces import lock_workspace
from epigraph.db.database import Graph, StaleReadError, Transaction
from epigraph.db.labels import identifying
from epigraph.transfer.backup.format import OWN_WORKSPACE, Totals, write_lines

_PATIENCE_SECONDS = 6 * 3600
_NOT_OF_A_WORKSPACE = {"name", "revision"}
"""Its name is its id, and its revision only a lock."""
_DANGLING = """SELECT 1 FROM records AS r WHERE target IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM records WHERE key = r.target AND target IS NULL) LIMIT 1"""


async def export_workspace(graph: Graph, file: IO[bytes], *, with_keys: bool = False) -> Totals:
    # With no name, SQLite keeps a small cache in memory and the rest in a file that it deletes.
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE records (key, target, line)")

        async def read(tx: Transaction) -> None:
            await lock_workspace(tx)
            learner_ids = sorted(await tx.one("learning/list_learner_ids"))
            await tx.run("learning/lock_learners", ids=learner_ids)
            await tx.run("backup/lock_writers")
            spool.executescript("DROP INDEX IF EXISTS by_key; DELETE FROM records")
            async for rows in tx.stream("backup/stream_nodes", withKeys=with_keys):
                spool.executemany(
                    "INSERT INTO records VALUES (?, ?, ?)", (_spooled(*r) for r in rows)
                )
            spool.execute("CREATE INDEX by_key ON records (key, target)")
            # Starting a situation about no learner takes no lock, and could be read in part.
            if spool.execute(_DANGLING).fetchone():
                raise StaleReadError

        await graph.write(read, seconds=_PATIENCE_SECONDS)
        records, relationships = spool.execute(
            "SELECT count(*), count(target) FROM records"
        ).fetchone()
        totals = Totals(nodes=records - relationships, relationships=relationships)
        lines = spool.execute("SELECT line FROM records ORDER BY target IS NOT NULL, key, line")
        write_lines(file, (line for (line,) in lines), totals)
        return totals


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
