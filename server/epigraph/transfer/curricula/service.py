"""Importing a curriculum in place of its last version."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from epigraph.access.workspaces import lock_workspace
from epigraph.core.errors import Drop, EpigraphError, ErrorCode
from epigraph.core.limits import check_id, check_storable
from epigraph.core.tables import read_table
from epigraph.core.text.sentences import caption
from epigraph.db.database import Graph, Transaction
from epigraph.knowledge import listings, topics
from epigraph.knowledge.establishment import establish
from epigraph.knowledge.listings import Listing
from epigraph.knowledge.model import CurriculumReport
from epigraph.knowledge.propositions import get_propositions
from epigraph.recognition.comparison import compare_curated
from epigraph.transfer.curricula import verify
from epigraph.transfer.curricula.case import looks_like_json, read_case
from epigraph.transfer.curricula.model import Draft, ImportReport, Reading
from epigraph.transfer.curricula.parts import Part, cut, foresee
from epigraph.transfer.curricula.table import curriculum_columns, read_curriculum_table

UNNAMED = "unnamed"
"""Holds what was imported under no name. Such an import retires nothing."""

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
    job = _Import(draft, reading, id, guessed=not (name or draft.own_id), dry_run=dry_run)
    size = len(draft.items) + len(draft.links)
    seconds = graph.settings.write_timeout_seconds + size / _SLOWEST_PER_SECOND
    try:
        report, before, whole = await graph.write(job.begin, seconds=seconds)
    except _NothingToCommitError as rolled_back:
        return rolled_back.report
    if whole.is_large:
        parts = await asyncio.to_thread(lambda: list(cut(whole)))
        for done, part in enumerate(parts):
            on_progress(done, len(parts))
            await graph.write(partial(job.write_part, before=before, part=part), seconds=seconds)
    await compare_curated(graph, job.listed)
    return report


@dataclass(frozen=True)
class _Import:
    draft: Draft
    reading: Reading
    id: str
    guessed: bool
    dry_run: bool

    @cached_property
    def listed(self) -> set[str]:
        return {item.id for item in self.draft.items}

    @cached_property
    def title(self) -> str:
        return caption(self.draft.title or self.id)

    async def begin(self, tx: Transaction) -> tuple[ImportReport, Listing, Part]:
        """Takes away what the file no longer lists, checks the rest, and writes it if it fits."""
        await lock_workspace(tx)
        before = await listings.get_listing(tx, self.id)
        self._refuse_a_namesake(before)
        await topics.delete_memberships(tx, self.id, self._stale_memberships(before))
        gone = set() if self.id == UNNAMED else before.proposition_ids - self.listed
        retired = await listings.unlist_propositions(tx, self.id, gone)
        whole, drops = await self._with_known_ends(tx)
        link_ids = await asyncio.to_thread(lambda: {each.id for each in whole.links})
        removed = await listings.unlist_links(tx, self.id, self._stale_links(before, link_ids))
        saved = await self._apply(tx, whole)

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
        if self.dry_run or not (changed or self._differs(before, link_ids)):
            raise _NothingToCommitError(report)
        await establish(tx, [], [link.endorsed() for link in removed])
        await listings.name_curriculum(tx, self.id, self.title)
        await self._save_topics(tx, before)
        if not whole.is_large:
            await self._list(tx, before, whole)
        return report, before, whole

    async def write_part(self, tx: Transaction, before: Listing, part: Part) -> None:
        await lock_workspace(tx)
        await part.apply(tx)
        await self._list(tx, before, part)

    def _refuse_a_namesake(self, before: Listing) -> None:
        """Two unrelated files are easily both called curriculum.csv."""
        stored = before.proposition_ids
        if self.guessed and self.id != UNNAMED and stored and stored.isdisjoint(self.listed):
            option = self.reading.name_option
            message = (
                f"The curriculum {self.id!r} shares no id with this file. Give {option} another"
                f" name to keep both, or {option} {self.id!r} to retire all that it lists."
            )
            raise EpigraphError(ErrorCode.CONFLICT, message, rule="another-curriculum")

    async def _with_known_ends(self, tx: Transaction) -> tuple[Part, list[Drop]]:
        ends = {id for link in self.draft.links for id in (link.source, link.target)}
        others = await get_propositions(tx, ends - self.listed - self.draft.topics.keys())
        known = self.listed | {id for id, each in others.items() if not each.retired}
        survivors = await listings.list_survivors(tx)
        links, drops = await asyncio.to_thread(verify.sort_links, self.draft, known, survivors)
        return Part(self.draft.items, links), drops

    def _stale_links(self, before: Listing, link_ids: set[str]) -> set[str]:
        """With no name, a file speaks only for the links of the items that it lists."""
        stale = before.link_sources.keys() - link_ids
        if self.id != UNNAMED:
            return stale
        spoken_for = self.listed if self.draft.states_links else set()
        return {id for id in stale if before.link_sources[id] in spoken_for}

    def _stale_memberships(self, before: Listing) -> set[topics.Membership]:
        stale = before.memberships.keys() - self.draft.memberships.keys()
        if self.id != UNNAMED:
            return stale
        spoken_for = self.listed | self.draft.topics.keys() if self.draft.topics else set()
        return {each for each in stale if each.member_id in spoken_for}

    async def _apply(self, tx: Transaction, whole: Part) -> CurriculumReport:
        try:
            if whole.is_large:
                return await foresee(tx, whole)
            return await whole.apply(tx, dry_run=self.dry_run)
        except EpigraphError as error:
            if error.problems[0].rule != "cycle":
                raise
            cycle = verify.located(error.problems[0], [link.place for link in whole.links])
            message = (
                f"{cycle.message} Part of it is already stored: if this file replaces a curriculum,"
                f" give that one's name with {self.reading.name_option}."
            )
            raise EpigraphError(cycle.code, message, rule=cycle.rule) from None

    def _differs(self, before: Listing, link_ids: set[str]) -> bool:
        return (
            before.name != self.title
            or before.proposition_ids != self.listed
            or before.link_sources.keys() != link_ids
            or (before.topics, before.memberships) != (self.draft.topics, self.draft.memberships)
        )

    async def _save_topics(self, tx: Transaction, before: Listing) -> None:
        listed = self.draft.topics
        if self.id != UNNAMED:
            await topics.unlist_topics(tx, self.id, before.topics.keys() - listed.keys())
        changed = [each for id, each in listed.items() if before.topics.get(id) != each]
        await topics.save_topics(tx, self.id, changed)
        await self._place(tx, before, lambda each: each.nested)

    async def _list(self, tx: Transaction, before: Listing, part: Part) -> None:
        ids, link_ids = {item.id for item in part.items}, {link.id for link in part.links}
        new_links = [id for id in link_ids if id not in before.link_sources]
        await listings.add_listed(tx, self.id, list(ids - before.proposition_ids), new_links)
        await self._place(tx, before, lambda each: each.member_id in ids and not each.nested)

    async def _place(
        self, tx: Transaction, before: Listing, wanted: Callable[[topics.Membership], bool]
    ) -> None:
        moved = {
            each: position
            for each, position in self.draft.memberships.items()
            if wanted(each) and before.memberships.get(each) != position
        }
        await topics.save_memberships(tx, moved)
