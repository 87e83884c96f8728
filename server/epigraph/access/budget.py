"""The cap on what a workspace spends on models. It is kept in Neo4j, for every process."""

import logging
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.core.values import now
from epigraph.db.database import Database
from epigraph.llm import Models, open_models

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class DailyBudget:
    database: Database

    async def check(self, workspace: str) -> None:
        limit = self.database.settings.max_model_tokens_per_day
        spent = await self.database.graph(workspace).one("access/get_spending", day=_today())
        if (spent or 0) >= limit:
            message = (
                f"This workspace has spent {spent:,} model tokens today, and the limit is {limit:,}"
                " (EPIGRAPH_MAX_MODEL_TOKENS_PER_DAY). It renews at midnight UTC."
            )
            logger.warning("The workspace %r has spent today's model tokens.", workspace)
            raise EpigraphError(ErrorCode.BUDGET_EXCEEDED, message, rule="max-model-tokens-per-day")

    async def charge(self, workspace: str, tokens: int) -> None:
        # A count that a faulty server made up must still fit in Neo4j's integers.
        tokens = min(tokens, 2**40)
        try:
            await self.database.graph(workspace).write(
                lambda tx: tx.run("access/add_spending", day=_today(), tokens=tokens)
            )
        except EpigraphError:
            # The reply is paid for, so it is used all the same.
            logger.warning("Could not record %d model tokens.", tokens)


def open_budgeted_models(database: Database) -> AbstractAsyncContextManager[Models]:
    """The models, for whatever works on a workspace's behalf."""
    return open_models(database.settings, DailyBudget(database))


def _today() -> str:
    return now().date().isoformat()
