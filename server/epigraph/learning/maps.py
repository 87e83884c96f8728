"""Loads as much of the graph as a question about some learners needs, and no more."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from epigraph.db.database import Reader
from epigraph.knowledge.propositions import require_propositions
from epigraph.learning.model import MET_LEVELS, Level
from epigraph.learning.outlook import Atlas, Outlook
from epigraph.learning.progress import load_progress
from epigraph.learning.tally import Progress


async def resolve_ids(reader: Reader, ids: Sequence[str], argument: str) -> list[str]:
    """The stored id of each proposition that an argument names."""
    named: dict[tuple[str | int, ...], str] = {
        (argument, index): id for index, id in enumerate(ids)
    }
    return [each.id for each in await require_propositions(reader, named)]


async def load_outlooks(
    reader: Reader,
    learner_ids: Collection[str],
    *,
    goals: Collection[str] | None = (),
    about: Collection[str] = (),
    as_of: datetime | None = None,
) -> dict[str, Outlook]:
    """Each answers for all that is unmet under `goals` (None: the whole map), and for `about`."""
    progress = await load_progress(reader, learner_ids, as_of)
    return await lay_over_map(reader, progress, goals=goals, about=about)


async def lay_over_map(
    reader: Reader,
    progress: Mapping[str, Progress],
    *,
    goals: Collection[str] | None = (),
    about: Collection[str] = (),
) -> dict[str, Outlook]:
    if not progress:
        return {}
    deep, near = set(goals or ()), set(about)
    if goals is None:
        deep.update(await reader.one("learning/list_curated_ids"))
        for each in progress.values():
            deep.update(each.given, each.tallies)
    met = [
        {id for id, tally in each.tallies.items() if tally.level in MET_LEVELS}
        for each in progress.values()
    ]
    near.update(*met)
    for each in progress.values():
        deep.update(id for id, tally in each.tallies.items() if tally.level == Level.MASTERED)
    # A walk need not pass what another walk starts from, nor what every learner has answered well.
    atlas = await _load_atlas(reader, deep, near - deep, stops=deep | set.intersection(*met))
    return {id: Outlook(each, atlas) for id, each in progress.items()}


async def _load_atlas(reader: Reader, deep: set[str], near: set[str], stops: set[str]) -> Atlas:
    starts = [{"id": id, "deep": id in deep} for id in deep | near]
    rows = (
        await reader.one("learning/load_atlas", starts=starts, stops=list(stops)) if starts else []
    )
    atlas = Atlas()
    for row in rows:
        atlas.requires[row[0]] = [(link[0], link[3]) for link in row[3]]
        for id, learnable, curated, _ in (row, *row[3]):
            if not learnable:
                atlas.unlearnable.add(id)
            if not curated:
                atlas.uncurated.add(id)
    return atlas
