"""Reading learners."""

from collections.abc import Collection

from epigraph.core.paging import Page, PageRequest
from epigraph.db.database import Reader
from epigraph.learning.model import Learner


async def get_learners(reader: Reader, ids: Collection[str]) -> dict[str, Learner]:
    found = await reader.one("learning/get_learners", ids=list(ids))
    return {row["id"]: Learner.model_validate(row) for row in found}


async def page_learners(reader: Reader, page: PageRequest) -> Page[Learner]:
    found = await reader.one("learning/page_learners", **page.parameters)
    return page.page(found, Learner.model_validate)
