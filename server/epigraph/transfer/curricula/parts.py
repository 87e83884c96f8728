"""A curriculum that is too large for one transaction, or to be held in memory as it is stored."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

from epigraph.core.errors import Drop
from epigraph.core.graphs import successors
from epigraph.db.database import Transaction
from epigraph.knowledge.curriculum import apply_curriculum
from epigraph.knowledge.links import get_links, list_requirements
from epigraph.knowledge.model import CurriculumItem, CurriculumReport, LinkType
from epigraph.knowledge.precedence import Edge, as_drops, overrule
from epigraph.knowledge.verify import compare_links
from epigraph.transfer.curricula.model import DraftLink

# Counted in items and links. Neo4j holds a whole transaction in its heap.
LARGEST_WHOLE = 30_000
PART_SIZE = 10_000


@dataclass
class Part:
    items: list[CurriculumItem] = field(default_factory=list)
    links: list[DraftLink] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.items) + len(self.links)

    @property
    def is_large(self) -> bool:
        return self.size > LARGEST_WHOLE

    async def apply(self, tx: Transaction, *, dry_run: bool = False) -> CurriculumReport:
        links = [each.link for each in self.links]
        return await apply_curriculum(tx, self.items, links, tx.settings, dry_run=dry_run)


def cut(whole: Part) -> Iterator[Part]:
    """Prerequisites first, and each link with the later of its ends, so every part stands alone."""
    items = {item.id: item for item in whole.items}
    requires = successors(
        (link.source, link.target) for link in whole.links if link.type is LinkType.REQUIRES
    )
    order = TopologicalSorter({id: requires.get(id, ()) for id in items}).static_order()
    ranks = {id: rank for rank, id in enumerate(id for id in order if id in items)}
    links: list[list[DraftLink]] = [[] for _ in ranks]
    for link in whole.links:
        links[max(ranks.get(link.source, 0), ranks.get(link.target, 0))].append(link)
    part = Part()
    for id, rank in ranks.items():
        part.items.append(items[id])
        part.links += links[rank]
        if part.size >= PART_SIZE:
            yield part
            part = Part()
    if part.items:
        yield part


async def foresee(tx: Transaction, whole: Part) -> CurriculumReport:
    """What a dry run of the whole would report or refuse, worked out a slice at a time."""
    items = list({item.id: item for item in whole.items}.values())
    reports = [
        await Part(items[start : start + PART_SIZE]).apply(tx, dry_run=True)
        for start in range(0, len(items), PART_SIZE)
    ]
    added = adopted = 0
    drops: list[Drop] = [drop for each in reports for drop in each.drops]
    incoming: dict[Edge, Sequence[str | int]] = {}
    for start in range(0, len(whole.links), PART_SIZE):
        links = [each.link for each in whole.links[start : start + PART_SIZE]]
        changes = compare_links(links, await get_links(tx, [each.id for each in links]), {})
        added, adopted = added + len(changes.added), adopted + len(changes.adopted)
        drops += changes.drops
        for edge, (_, index) in changes.requirements.items():
            incoming[edge] = ("links", start + int(index))
    if incoming:
        stored = await list_requirements(tx, incoming)
        drops += as_drops(await asyncio.to_thread(overrule, incoming, stored))
    return CurriculumReport(
        propositions_added=sum(each.propositions_added for each in reports),
        propositions_updated=sum(each.propositions_updated for each in reports),
        links_added=added,
        links_updated=adopted,
        drops=drops,
    )
