"""What each named curriculum lists, so that its next version can take things away again.

Writers hold the workspace's lock.
"""

from collections.abc import AsyncIterator, Collection
from enum import StrEnum
from typing import Any

from epigraph.core.paging import Page, PageRequest
from epigraph.core.values import Frozen
from epigraph.db.database import Reader, Transaction
from epigraph.knowledge.links import delete_links, save_links
from epigraph.knowledge.model import Link


class Curriculum(Frozen):
    """An imported file, which the next import under the same name replaces."""

    id: str
    """The name to import it under."""
    name: str
    """Its title."""
    proposition_count: int
    """How many propositions it lists."""


class Listed(StrEnum):
    """What a row of a listing is about. The rest of the row is as the statement gives it."""

    PROPOSITION = "proposition"
    LINK = "link"
    TOPIC = "topic"
    MEMBERSHIP = "membership"


def stream_listing(tx: Transaction, id: str) -> AsyncIterator[list[list[Any]]]:
    return tx.stream("curricula/stream_listing", id=id)


async def page_curricula(reader: Reader, page: PageRequest) -> Page[Curriculum]:
    found = await reader.one("curricula/page_curricula", **page.parameters)
    return page.page(found, Curriculum.model_validate)


async def list_survivors(reader: Reader) -> dict[str, str]:
    """A file goes on using the id of a proposition that has been unified into another."""
    return dict(await reader.one("curricula/list_survivors"))


async def name_curriculum(tx: Transaction, id: str, name: str) -> bool:
    """Returns whether it is new, or had another name."""
    return bool(await tx.one("curricula/save_curriculum", id=id, name=name))


async def add_listed(
    tx: Transaction, id: str, proposition_ids: list[str], link_ids: list[str]
) -> None:
    if proposition_ids or link_ids:
        await tx.run(
            "curricula/add_listed", id=id, propositionIds=proposition_ids, linkIds=link_ids
        )


async def unlist_links(tx: Transaction, id: str, link_ids: Collection[str]) -> list[Link]:
    """Returns those that are curated no longer. One that a chat gave stays, as that chat's."""
    if not link_ids:
        return []
    found = await tx.one("curricula/unlist_links", id=id, linkIds=list(link_ids))
    given = {Link.model_validate(row | {"curated": False}): by_chat for row, by_chat in found}
    await save_links(tx, [link for link in given if given[link]])
    await delete_links(tx, [link.id for link in given if not given[link]])
    return list(given)


async def unlist_propositions(tx: Transaction, id: str, ids: Collection[str]) -> set[str]:
    """Returns those that are now retired."""
    if not ids:
        return set()
    return set(await tx.one("curricula/unlist_propositions", id=id, propositionIds=list(ids)))
