"""Reading and rewriting the links and ties of a few propositions, under the workspace's lock."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from epigraph.curation.regrouping import Grouping, Lineages, Tie
from epigraph.db.database import Transaction
from epigraph.knowledge.links import delete_links, save_links
from epigraph.knowledge.model import Link

_FORMER_TIE = "WAS_TIED"


@dataclass(frozen=True)
class Loaded:
    grouping: Grouping
    lineages: Lineages
    element_ids: dict[tuple[bool, Tie], str]
    """Of each tie, former (True) or present. They hold within the transaction only."""


async def get_lineages(tx: Transaction, ids: Collection[str]) -> dict[str, list[str]]:
    return dict(await tx.one("curation/get_lineages", ids=list(ids)))


async def load_grouping(tx: Transaction, ids: Collection[str]) -> Loaded:
    found = await tx.one("curation/load_links", ids=list(ids))
    grouping = Grouping(
        links=[Link.model_validate(row) for row in found["links"]],
        former_links=[Link.model_validate(row) for row in found["formerLinks"]],
    )
    ends = {end for link in grouping.former_links for end in (link.source, link.target)}
    lineages = await get_lineages(tx, {*found["memberIds"], *ends})
    nodes = [*found["memberIds"], *(link.id for link in grouping.links + grouping.former_links)]
    element_ids = {}
    for element_id, type, holder, id, properties in await tx.one("curation/load_ties", ids=nodes):
        former = type == _FORMER_TIE
        kind = properties.pop("type") if former else type
        tie = Tie(holder, kind, id, tuple(sorted(properties.items())))
        (grouping.former_ties if former else grouping.ties).add(tie)
        element_ids[former, tie] = element_id
    return Loaded(grouping, lineages, element_ids)


async def save_grouping(tx: Transaction, loaded: Loaded, new: Grouping) -> list[Link]:
    """Writes only what differs, and returns the links that it saved."""
    old = loaded.grouping
    ties = {(False, tie) for tie in new.ties} | {(True, tie) for tie in new.former_ties}
    outdated = [id for key, id in loaded.element_ids.items() if key not in ties]
    await tx.run("curation/delete_ties", elementIds=outdated)

    await delete_links(tx, {link.id for link in old.links} - {link.id for link in new.links})
    saved = sorted(set(new.links) - set(old.links), key=lambda link: link.id)
    await save_links(tx, saved)
    await tx.run(
        "curation/replace_former_links",
        goneIds=list({each.id for each in old.former_links} - {e.id for e in new.former_links}),
        links=[link.model_dump() for link in set(new.former_links) - set(old.former_links)],
    )

    rows: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for former, tie in ties - loaded.element_ids.keys():
        properties = dict(tie.properties) | ({"type": tie.type} if former else {})
        type = _FORMER_TIE if former else tie.type
        rows[tie.node_id].append({"holder": tie.holder, "type": type, "properties": properties})
    await tx.run("curation/create_ties", nodes=[{"id": id, "ties": rows[id]} for id in rows])
    return saved
