"""The connection to Neo4j, and a workspace's view of it."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Self, TypeVar

import neo4j
from neo4j import exceptions

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.core.threads import FEW, off_loop
from epigraph.db.statements import statement
from epigraph.settings import Settings

T = TypeVar("T")

_OUTAGE_PATIENCE_SECONDS = 2.0
_STREAMED_AT_ONCE = 200
_SENT_AT_ONCE = 500
_OUTAGES = (
    exceptions.ServiceUnavailable,
    exceptions.SessionExpired,
    exceptions.DatabaseUnavailable,
    exceptions.ConnectionAcquisitionTimeoutError,
)
_DELETED_MEANWHILE = "Neo.ClientError.Statement.EntityNotFound"


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str = "neo4j"
    browser_url: str | None = None


class StaleReadError(Exception):
    """What a transaction read has changed under it; `Graph.write` runs it again."""


class _Unspoken(list[Any]):
    """The driver writes out every parameter for a debug log, even when nothing reads that log."""

    def __repr__(self) -> str:
        return "[...]"


class Database:
    def __init__(self, driver: neo4j.AsyncDriver, name: str, settings: Settings) -> None:
        self.settings = settings
        self._driver = driver
        self._name = name

    def graph(self, workspace: str, scope: frozenset[str] | None = None) -> "Graph":
        return Graph(self, workspace, scope)

    @property
    def system(self) -> "Graph":
        """For the few statements that belong to no one workspace."""
        return self.graph("")

    def session(self, access: str = neo4j.WRITE_ACCESS) -> neo4j.AsyncSession:
        # Shared bookmarks let a read on a cluster see this process's earlier writes.
        return self._driver.session(
            database=self._name,
            default_access_mode=access,
            bookmark_manager=self._driver.execute_query_bookmark_manager,
        )


@dataclass(frozen=True)
class Reader:
    """Runs statements with `$workspace` and `$scope` filled in, so no caller can forget them.

    A statement returns one column. `$scope` lists the learners who may be seen, or is null for all.
    """

    database: Database
    workspace: str
    scope: frozenset[str] | None

    @property
    def settings(self) -> Settings:
        return self.database.settings

    @property
    def unscoped(self) -> Self:
        """For what must see the whole workspace, and shows the caller none of it."""
        return replace(self, scope=None)

    async def run(self, name: str, /, **parameters: Any) -> list[Any]:
        """The column's value in each row."""
        return await self._execute(name, self._filled(parameters))

    async def one(self, name: str, /, **parameters: Any) -> Any:
        """The column's value in the first row, or None."""
        return next(iter(await self.run(name, **parameters)), None)

    def sees(self, learner_id: str) -> bool:
        return self.scope is None or learner_id in self.scope

    def _filled(self, parameters: dict[str, Any]) -> dict[str, Any]:
        scope = None if self.scope is None else list(self.scope)
        filled = parameters | {"workspace": self.workspace, "scope": scope}
        return {key: _Unspoken(v) if isinstance(v, list) else v for key, v in filled.items()}

    async def _execute(self, name: str, parameters: dict[str, Any]) -> list[Any]:
        raise NotImplementedError


@dataclass
class Growth:
    nodes: int = 0
    """Those that a transaction has created so far, less those that it has deleted."""


@dataclass(frozen=True)
class Transaction(Reader):
    _transaction: neo4j.AsyncTransaction
    growth: Growth = field(default_factory=Growth)

    async def stream(self, name: str, /, **parameters: Any) -> AsyncIterator[list[Any]]:
        """As `run`, in slices, for more rows than memory should hold."""
        result = await self._transaction.run(statement(name), self._filled(parameters))
        while records := await result.fetch(_STREAMED_AT_ONCE):
            yield [record[0] for record in records]

    async def run_each(
        self, name: str, key: str, rows: Iterable[Any], /, **parameters: Any
    ) -> list[Any]:
        """Runs it on the rows, as `$key`, a slice at a time, and not at all on none.

        Give a generator: each slice is then made in a thread while Neo4j works on the last.
        """
        waiting, found = iter(rows), []
        taken = list(islice(waiting, FEW + 1))
        taken += await off_loop(len(taken), list, islice(waiting, _SENT_AT_ONCE - len(taken)))
        while taken:
            following = off_loop(len(taken), list, islice(waiting, _SENT_AT_ONCE))
            found += await self.run(name, **{key: taken}, **parameters)
            taken = await following
        return found

    async def roll_back(self) -> None:
        """Ends it with nothing written, not even a lock's revision. The work may still return."""
        await self._transaction.rollback()

    async def _execute(self, name: str, parameters: dict[str, Any]) -> list[Any]:
        result = await self._transaction.run(statement(name), parameters)
        rows = [record[0] async for record in result]
        summary = await result.consume()
        self.growth.nodes += summary.counters.nodes_created - summary.counters.nodes_deleted
        # The driver keeps its copy of each statement's parameters until the transaction ends.
        (summary.parameters or {}).clear()
        return rows


@dataclass(frozen=True)
class Graph(Reader):
    """One workspace, as one caller may see it. `run` and `one` only read; `write` writes."""

    async def write(
        self, work: Callable[[Transaction], Awaitable[T]], *, seconds: float | None = None
    ) -> T:
        """One transaction. `work` may run again, so it has no other effect and calls no model."""
        seconds = seconds or self.settings.write_timeout_seconds

        async def attempt() -> T:
            async with (
                self.database.session() as session,
                await session.begin_transaction(timeout=seconds) as transaction,
            ):
                return await work(
                    Transaction(self.database, self.workspace, self.scope, transaction)
                )

        return await retrying(attempt, seconds)

    async def write_one(self, name: str, /, **parameters: Any) -> Any:
        """One statement as a transaction of its own. After a lost connection it may count twice."""
        seconds = self.settings.write_timeout_seconds
        rows = await self._auto_commit(name, self._filled(parameters), neo4j.WRITE_ACCESS, seconds)
        return next(iter(rows), None)

    async def _execute(self, name: str, parameters: dict[str, Any]) -> list[Any]:
        seconds = self.settings.read_timeout_seconds
        return await self._auto_commit(name, parameters, neo4j.READ_ACCESS, seconds)

    async def _auto_commit(
        self, name: str, parameters: dict[str, Any], access: str, seconds: float
    ) -> list[Any]:
        """It spares the round trips of BEGIN and COMMIT."""

        async def attempt() -> list[Any]:
            async with self.database.session(access) as session:
                result = await session.run(
                    neo4j.Query(statement(name), timeout=seconds), parameters
                )
                return [record[0] async for record in result]

        return await retrying(attempt, seconds)


async def retrying(attempt: Callable[[], Awaitable[T]], seconds: float) -> T:
    """Repeats after a lost race for as long as time allows, but gives up soon on an outage."""
    started, pause = time.monotonic(), 0.02
    try:
        async with asyncio.timeout(seconds):
            while True:
                try:
                    return await attempt()
                except exceptions.IncompleteCommit as error:
                    raise _unavailable("Neo4j went away during the commit") from error
                except _OUTAGES as error:
                    if time.monotonic() - started > _OUTAGE_PATIENCE_SECONDS:
                        raise _unavailable("Neo4j cannot be reached") from error
                except exceptions.Neo4jError as error:
                    _raise_unless_lost_race(error)
                except StaleReadError:
                    pass
                await asyncio.sleep(pause * random.uniform(0.5, 1.5))
                pause = min(pause * 2, 0.5)
    except TimeoutError as error:
        raise _unavailable(f"Neo4j did not answer within {seconds:g} seconds") from error


def _raise_unless_lost_race(error: exceptions.Neo4jError) -> None:
    code = error.code or ""
    if "OutOfMemory" in code or "MemoryLimit" in code:
        message = "Neo4j has too little memory for this request. Send less at once."
        raise EpigraphError(ErrorCode.TOO_LARGE, message, rule="database-memory") from error
    if any(word in code for word in ("TimedOut", "Terminated", "LockClientStopped")):
        raise _unavailable("Neo4j stopped the transaction") from error
    if not (error.is_retryable() or code == _DELETED_MEANWHILE):
        raise error


def _unavailable(cause: str) -> EpigraphError:
    return EpigraphError(ErrorCode.UNAVAILABLE, f"{cause}. Try again.", rule="database")


@asynccontextmanager
async def connect(address: Address, settings: Settings) -> AsyncIterator[Database]:
    try:
        driver = neo4j.AsyncGraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password),
            connection_timeout=3,
            connection_acquisition_timeout=10,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (exceptions.ConfigurationError, ValueError) as error:
        message = "NEO4J_URI is not a Neo4j address. Write it like bolt://localhost:7687."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message) from error
    async with driver:
        database = Database(driver, address.database, settings)
        await _verify(database, address)
        yield database


async def _verify(database: Database, address: Address) -> None:
    try:
        await database.system.run("db/ping")
    except exceptions.Neo4jError as error:
        code = error.code or ""
        if ".Security." in code:
            fix = f"refused the login {address.username!r}. Check NEO4J_USERNAME and NEO4J_PASSWORD"
        elif "DatabaseNotFound" in code:
            fix = f"has no database {address.database!r}. Check NEO4J_DATABASE"
        else:
            fix = f"answered {code}. Epigraph needs Neo4j 5.26 or later"
        raise EpigraphError(ErrorCode.UNAVAILABLE, f"Neo4j at {address.uri} {fix}.") from error
    except (EpigraphError, exceptions.DriverError, ValueError) as error:
        message = f"Neo4j does not answer at {address.uri}. Start it, or correct NEO4J_URI."
        raise EpigraphError(ErrorCode.UNAVAILABLE, message) from error
