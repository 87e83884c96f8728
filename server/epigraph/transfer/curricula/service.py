"""Importing a curriculum in place of its last version."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from epigraph.access.workspaces import lock_workspace
from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.core.limits import check_id, check_storable
from epigraph.core.tables import read_table
from epigraph.core.text.sentences import caption
from epigraph.db.database import Graph, Transaction
from epigraph.knowledge import listings, topics
from epigraph.knowledge.curriculum import apply_curriculum
from epigraph.knowledge.listings import Listing
from epigraph.knowledge.model import CurriculumReport, Link
from epigraph.knowledge.propositions import get_propositions
from epigraph.transfer.curricula import verify
from epigraph.transfer.curricula.case import looks_like_json, read_case
from epigraph.transfer.curricula.model import Draft, DraftLink, ImportReport, Reading
from epigraph.transfer.curricula.table import curriculum_columns, read_curriculum_table
from epigraph.transfer.curricula.verify import Part

UNNAMED = "unnamed"
"""Holds what was imported under no name. Such an import retires nothing."""

# Counted in items and links. Neo4j holds a whole transaction in its heap.
LARGEST_WHOLE = 30_000
PART_SIZE = 10_000
_SLOWEST_PER_SECOND = 200


def read_curriculum(text: str, reading: Reading) -> Draft:
    if looks_like_json(text):
        return read_case(text, reading)
    return read_curriculum_table(read_table(text, curriculum_columns(reading)), reading)


class _NothingToCommitError(Exception):
    """Rolls back the lock too, so that the workspace's revision stays as it was."""

    def __init__(self, report: ImportReport) -> None:
        self.report = report


async def import_curriculum(
    graph: Graph,
    draft: Draft,
    reading: Reading,
    *,
    name: str | None = None,
    guessed_name: str | None = None,
    dry_run: bool = False,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> ImportReport:
    """One transaction, or for a large file one that checks it all and then one for each part.

    `guessed_name`, such as the file's, stands in when neither the caller nor the file gives one.
    """
    await asyncio.to_thread(verify.check_draft, draft, graph.settings)
    id = (name if name is not None else draft.own_id or guessed_name or UNNAMED).strip()
    check_storable(id, ["name"])
    check_id(id, graph.settings.max_id_length, ["name"])
    size = len(draft.items) + len(draft.links)
    job = _Import(
        draft,
        reading,
        id,
        guessed=not (name or draft.own_id),
        dry_run=dry_run,
        in_parts=size > LARGEST_WHOLE,
    )
    seconds = graph.settings.write_timeout_seconds + size / _SLOWEST_PER_SECOND
    try:
        report, before, whole = await graph.write(job.begin, seconds=seconds)
    except _NothingToCommitError as rolled_back:
        return rolled_back.report
    if job.in_parts:
        parts = await asyncio.to_thread(list, verify.cut(whole, PART_SIZE))
        for done, part in enumerate(parts):
            on_progress(done, len(parts) + 1)
            await graph.write(partial(job.write_part, before=before, part=part), seconds=seconds)
        on_progress(len(parts), len(parts) + 1)
        await graph.write(partial(job.finish, before=before), seconds=seconds)
    return report


@dataclass(frozen=True)
class _Import:
    draft: Draft
    reading: Reading
    id: str
    guessed: bool
    dry_run: bool
    in_parts: bool

    async def begin(self, tx: Transaction) -> tuple[ImportReport, Listing, Part]:
        """Takes away what the file no longer lists, checks the rest, and writes it if it fits."""
        await lock_workspace(tx)
        before = await listings.get_listing(tx, self.id)
        listed = {item.id for item in self.draft.items}
        self._refuse_a_namesake(before, listed)
        gone = set() if self.id == UNNAMED else before.proposition_ids - listed
        await topics.delete_memberships(tx, self.id, self._stale_memberships(before, listed))
        retired = await listings.unlist_propositions(tx, self.id, gone)

        ends = {id for link in self.draft.links for id in (link.source, link.target)}
        others = await get_propositions(tx, ends - listed - self.draft.topics.keys())
        known = listed | {id for id, each in others.items() if not each.retired}
        kept, drops = await asyncio.to_thread(verify.sort_links, self.draft, known)
        whole = Part(self.draft.items, await asyncio.to_thread(_as_links, kept))
        stale = self._stale_links(before, listed, whole.links)
        removed = await listings.unlist_links(tx, self.id, stale)
        saved = await self._apply(tx, whole, kept)

        report = ImportReport(
            **saved.model_dump(by_alias=False, exclude={"drops"}),
            curriculum_id=self.id,
            dry_run=self.dry_run,
            propositions_retired=len(retired),
            links_removed=len(removed),
            topic_count=len(self.draft.topics),
            drops=[*self.draft.drops, *drops, *saved.drops],
            columns=dict(self.draft.headers),
            unread_columns=self.draft.unread,
        )
        changed = any(saved.model_dump(exclude={"drops"}).values())
        if self.dry_run or not (changed or self._differs(before, listed, whole)):
            raise _NothingToCommitError(report)
        await listings.name_curriculum(tx, self.id, self._title)
        if not self.in_parts:
            await self._list(tx, before, whole)
            await self._save_topics(tx, before)
        return report, before, whole

    async def write_part(self, tx: Transaction, before: Listing, part: Part) -> None:
        await lock_workspace(tx)
        await apply_curriculum(tx, part.items, part.links, tx.settings)
        await self._list(tx, before, part)

    async def finish(self, tx: Transaction, before: Listing) -> None:
        await lock_workspace(tx)
        await self._save_topics(tx, before)

    @property
    def _title(self) -> str:
        return caption((self.draft.title or self.id).replace("\0", ""))

    def _refuse_a_namesake(self, before: Listing, listed: set[str]) -> None:
        """Two unrelated files are easily both called curriculum.csv."""
        stored = before.proposition_ids
        if self.guessed and self.id != UNNAMED and stored and stored.isdisjoint(listed):
            option = self.reading.name_option
            message = (
                f"The curriculum {self.id!r} shares no id with this file. Give {option} another"
                f" name to keep both, or {option} {self.id!r} to retire all that it lists."
            )
            raise EpigraphError(ErrorCode.CONFLICT, message, rule="another-curriculum")

    def _stale_links(self, before: Listing, listed: set[str], links: Sequence[Link]) -> set[str]:
        """With no name, a file speaks only for the links of the items that it lists."""
        stale = before.link_sources.keys() - {link.id for link in links}
        if self.id != UNNAMED:
            return stale
        return {id for id in stale if self.draft.states_links and before.link_sources[id] in listed}

    def _stale_memberships(self, before: Listing, listed: set[str]) -> set[topics.Membership]:
        stale = before.memberships.keys() - self.draft.memberships.keys()
        if self.id != UNNAMED:
            return stale
        return {each for each in stale if self.draft.topics and each.member_id in listed}

    async def _apply(
        self, tx: Transaction, whole: Part, links: Sequence[DraftLink]
    ) -> CurriculumReport:
        try:
            return await apply_curriculum(
                tx, whole.items, whole.links, tx.settings, dry_run=self.dry_run or self.in_parts
            )
        except EpigraphError as error:
            if error.problems[0].rule != "cycle":
                raise
            cycle = verify.located(error.problems[0], [link.place for link in links])
            message = (
                f"{cycle.message} Part of it is already stored: if this file replaces a curriculum,"
                f" give that one's name with {self.reading.name_option}."
            )
            raise EpigraphError(cycle.code, message, rule=cycle.rule) from None

    def _differs(self, before: Listing, listed: set[str], whole: Part) -> bool:
        return (
            before.name != self._title
            or before.proposition_ids != listed
            or before.link_sources.keys() != {link.id for link in whole.links}
            or (before.topics, before.memberships) != (self.draft.topics, self.draft.memberships)
        )

    async def _list(self, tx: Transaction, before: Listing, part: Part) -> None:
        await listings.add_listed(
            tx,
            self.id,
            [item.id for item in part.items if item.id not in before.proposition_ids],
            [link.id for link in part.links if link.id not in before.link_sources],
        )

    async def _save_topics(self, tx: Transaction, before: Listing) -> None:
        draft = self.draft
        if self.id != UNNAMED:
            await topics.unlist_topics(tx, self.id, before.topics.keys() - draft.topics.keys())
        changed = [each for id, each in draft.topics.items() if before.topics.get(id) != each]
        await topics.save_topics(tx, self.id, changed)
        moved = {
            key: at for key, at in draft.memberships.items() if before.memberships.get(key) != at
        }
        await topics.save_memberships(tx, moved)


def _as_links(links: Sequence[DraftLink]) -> list[Link]:
    return [Link.between(link.source, link.type, link.target) for link in links]
