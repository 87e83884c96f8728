"""The cap on what a workspace spends on models. It is kept in Neo4j, for every process."""

import logging
import time
from contextlib import AbstractAsyncContextManager

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.core.values import now
from epigraph.db.database import Database
from epigraph.llm import Models, open_models

logger = logging.getLogger(__name__)


_TRUSTED_SECONDS = 1.0
"""For how long the total that a charge returned spares the next call a read."""


class DailyBudget:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._charged: dict[str, tuple[str, int, float]] = {}
        """By workspace: the day, its total after the latest charge, and until when that holds."""

    async def check(self, workspace: str) -> None:
        limit = self._database.settings.max_model_tokens_per_day
        day, spent, until = self._charged.get(workspace, ("", 0, 0.0))
        if day != _today() or time.monotonic() > until:
            graph = self._database.graph(workspace)
            spent = await graph.one("access/get_spending", day=_today()) or 0
        if spent >= limit:
            message = (
                f"This workspace has spent {spent:,} model tokens today, and the limit is {limit:,}"
                " (EPIGRAPH_MAX_MODEL_TOKENS_PER_DAY). It renews at midnight UTC."
            )
            logger.warning("The workspace %r has spent today's model tokens.", workspace)
            raise EpigraphError(ErrorCode.BUDGET_EXCEEDED, message, rule="max-model-tokens-per-day")

    async def charge(self, workspace: str, tokens: int) -> None:
        # A count that a faulty server made up must still fit in Neo4j's integers.
        tokens, day = min(tokens, 2**40), _today()
        try:
            graph = self._database.graph(workspace)
            spent = await graph.write_one("access/add_spending", day=day, tokens=tokens)
        except EpigraphError:
            # The reply is paid for, so it is used all the same.
            logger.warning("Could not record %d model tokens.", tokens)
        else:
            self._charged[workspace] = (day, spent, time.monotonic() + _TRUSTED_SECONDS)


def open_budgeted_models(database: Database) -> AbstractAsyncContextManager[Models]:
    """The models, for whatever works on a workspace's behalf."""
    return open_models(database.settings, DailyBudget(database))


def _today() -> str:
    return now().date().isoformat()
