"""Findings as they are proposed, and what is left of them once verified."""

from enum import StrEnum
from typing import Any

from pydantic import ConfigDict, Field, field_validator

from epigraph.chats.view import Line
from epigraph.core.errors import Drop
from epigraph.core.values import Frozen
from epigraph.knowledge.model import LinkType, Proposition, PropositionKind


class ProposedKind(StrEnum):
    """A truth is put forward as right; a misconception is a mistaken belief."""

    TRUTH = "truth"
    MISCONCEPTION = "misconception"


class ProposedLinkType(StrEnum):
    """Reads as a sentence: source requires target."""

    REQUIRES = "requires"
    SUPPORTS = "supports"
    OPENS = "opens"
    BREAKS = "breaks"


class Proposed(Frozen):
    model_config = ConfigDict(extra="forbid")

    @field_validator(
        "aliases", "evidence", "propositions", "links", "attribution",
        mode="before", check_fields=False,
    )  # fmt: skip
    @classmethod
    def _null_is_empty(cls, value: Any) -> Any:
        return [] if value is None else value


class ProposedProposition(Proposed):
    """One claim, the size of one reasoning step."""

    id: str
    """A short id, such as p1, that is unique in these findings."""
    statement: str
    """The claim, as one sentence that stands alone."""
    name: str | None = None
    """A caption of a few words."""
    kind: ProposedKind
    """Whether the claim is a truth or a misconception."""
    aliases: list[str] = Field(default_factory=list)
    """Other wordings of the same claim, copied from the tutor or the plan."""
    tree_node_id: str | None = None
    """The id of the plan node that this claim states, or null."""
    same_as: str | None = None
    """The id of an existing proposition that makes the same claim, or null."""
    evidence: list[str] = Field(default_factory=list)
    """Quotes that back the claim, each copied word for word from one turn or line."""


class ProposedLink(Proposed):
    """A directed relation between two propositions."""

    source: str
    """The id of the proposition that the link starts from."""
    type: ProposedLinkType
    """The source requires the target first, supports it, opens the way to it, or breaks it."""
    target: str
    """The id of the proposition that the link points to."""
    evidence: list[str] = Field(default_factory=list)
    """Quotes that state the relation, each copied word for word from one turn or line."""

    @property
    def ref(self) -> str:
        return f"{self.source} {self.type} {self.target}"


class ProposedAttribution(Proposed):
    """What one quiz was testing."""

    tool_call_id: str
    """The call id of an answered quiz."""
    proposition: str | None = None
    """The id of the proposition that it tested, or null if none fits."""


class Findings(Proposed):
    """What a chat held."""

    propositions: list[ProposedProposition] = Field(default_factory=list)
    """Every claim that the chat touched, misconceptions included."""
    links: list[ProposedLink] = Field(default_factory=list)
    """The relations between those claims that the chat states."""
    attribution: list[ProposedAttribution] = Field(default_factory=list)
    """The proposition that each untagged quiz was testing."""

    @property
    def stored_ids(self) -> set[str]:
        """The ids that it names and does not define. A local id hides a stored one in a link."""
        ends = {id for link in self.links for id in (link.source, link.target)}
        ends |= {each.proposition for each in self.attribution if each.proposition}
        ends -= {each.id for each in self.propositions}
        return ends | {each.same_as for each in self.propositions if each.same_as}


class Span(Frozen):
    """Words found in the view: `text` is the line's or the title's `[start:end]`."""

    line: Line | None = None
    """None for words of the plan."""
    node_id: str | None = None
    """The plan node whose title holds the words."""
    start: int
    end: int
    text: str
    by_learner: bool = False


class VerifiedProposition(Frozen):
    ref: str
    """Its local id; `plan:<node id>` for a plan node that the proposer left out."""
    statement: str
    name: str
    kind: PropositionKind
    aliases: tuple[str, ...] = ()
    tree_node_id: str | None = None
    same_as: Proposition | None = None
    """The stored proposition that it is, where the proposer said so and code agrees."""
    spans: tuple[Span, ...]
    learner_worded: bool = False
    """All of its backing is the learner's words."""


class VerifiedLink(Frozen):
    source: str
    type: LinkType
    target: str
    spans: tuple[Span, ...] = ()
    """Empty only for a dependency of the plan."""

    @property
    def ref(self) -> str:
        return f"{self.source} {self.type.lower()} {self.target}"


class Attribution(Frozen):
    call_id: str
    ref: str


class Resemblance(Frozen):
    """A `sameAs` that code refused."""

    ref: str
    other_id: str
    reason: str


class Verified(Frozen):
    propositions: tuple[VerifiedProposition, ...] = ()
    links: tuple[VerifiedLink, ...] = ()
    attributions: tuple[Attribution, ...] = ()
    resemblances: tuple[Resemblance, ...] = ()
    stored_refs: frozenset[str] = frozenset()
    """The refs of links and attributions that are the ids of stored propositions."""
    drops: tuple[Drop, ...] = ()
