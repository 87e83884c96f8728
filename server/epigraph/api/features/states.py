from strawberry import auto

from epigraph.api.features.knowledge import PropositionType
from epigraph.api.toolkit.connections import Connection, load_page
from epigraph.api.toolkit.context import Info
from epigraph.api.toolkit.fields import exposes, field
from epigraph.core.paging import Page
from epigraph.knowledge.establishment import Clash, page_clashes
from epigraph.knowledge.model import Proposition


@exposes(Clash)
class ClashType:
    reason: auto


@field(ClashType, "other", PropositionType)
def other(root: Clash) -> Proposition:
    """The other side."""
    return root.other


@field(PropositionType, "clashes", Connection[ClashType])
async def clashes(
    root: Proposition, info: Info, first: int = 20, after: str | None = None
) -> Page[Clash]:
    """Its clashes that no rule can decide. One goes when either side is contradicted."""
    return await load_page(info, page_clashes, root.id, first, after)
