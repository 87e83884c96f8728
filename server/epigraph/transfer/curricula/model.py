from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from epigraph.core.errors import Drop
from epigraph.core.values import Frozen
from epigraph.knowledge.model import CurriculumItem, Link, LinkType
from epigraph.knowledge.topics import Membership, Topic


class Precedes(StrEnum):
    """What a CASE file's `precedes` means: help, a prerequisite, or nothing."""

    SUPPORTS = "SUPPORTS"
    REQUIRES = "REQUIRES"
    IGNORE = "IGNORE"


@dataclass(frozen=True)
class Reading:
    """How to read a file."""

    headers: Mapping[str, str] = field(default_factory=dict)
    """The header that the user named for a column; an empty one leaves the column unread."""
    precedes: Precedes = Precedes.SUPPORTS
    column_option: str = "--{}-column"
    precedes_option: str = "--precedes"
    name_option: str = "--name"
    """What the caller calls these choices, for messages."""


class DraftLink(NamedTuple):
    source: str
    type: LinkType
    target: str
    place: str
    """Where the file says so: `Row 7`."""

    @property
    def link(self) -> Link:
        return Link.between(self.source, self.type, self.target)

    @property
    def id(self) -> str:
        return self.link.id

    @property
    def ref(self) -> str:
        return f"{self.source} {self.type} {self.target}"


@dataclass
class Draft:
    """What a file says, before it is compared with anything stored."""

    items: list[CurriculumItem] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Of each item."""
    links: list[DraftLink] = field(default_factory=list)
    states_links: bool = True
    """False for a table with no column of links, whose silence about them removes none."""
    topics: dict[str, Topic] = field(default_factory=dict)
    memberships: dict[Membership, int] = field(default_factory=dict)
    """With each member's position in the file."""
    drops: list[Drop] = field(default_factory=list)
    own_id: str | None = None
    title: str | None = None
    """What a CASE document calls itself."""
    headers: Mapping[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)


class ImportReport(Frozen):
    """What importing a curriculum changed, or would change."""

    curriculum_id: str
    dry_run: bool
    propositions_added: int
    propositions_updated: int
    propositions_retired: int
    links_added: int
    links_updated: int
    links_removed: int
    topic_count: int
    drops: list[Drop]
    columns: dict[str, str] = Field(default_factory=dict)
    """The header that each column was read from."""
    unread_columns: list[str] = Field(default_factory=list)
