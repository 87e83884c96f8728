"""What every measurement has to work with."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import neo4j

from benchmarks.harness import Client, Service, serving
from benchmarks.speed.schools import school
from epigraph.db.managed import neo4j_address
from epigraph.settings import Settings
from tests.support.scripted_model import ScriptedModel

SMALL, MIDDLE = 1_000, 10_000


@dataclass
class Bench:
    service: Service
    model: ScriptedModel
    driver: neo4j.Driver
    peers: Path
    large: int
    _schools: dict[int, Client] = field(default_factory=dict)

    def school(self, size: int) -> Client:
        if size not in self._schools:
            self._schools[size] = school(self.service, size)
        return self._schools[size]

    def raw(self, cypher: str, **parameters: Any) -> list[Any]:
        """Straight through the driver, by its quickest way: one auto-commit statement."""
        with self.driver.session(database=self.service.environment["NEO4J_DATABASE"]) as session:
            return session.run(cypher, parameters).value()

    def with_workers(self, workers: int) -> AbstractContextManager[Service]:
        """A second server on the same Neo4j, which takes the same keys."""
        return _logging_server(workers, **self.service.environment)


@contextmanager
def open_bench(peers: Path, large: int) -> Iterator[Bench]:
    with (
        TemporaryDirectory(prefix="epigraph-benchmark-") as home,
        neo4j_address(Settings(home=Path(home))) as address,
        neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password),
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        ) as driver,
        ScriptedModel() as model,
        _logging_server(
            1,
            NEO4J_URI=address.uri,
            NEO4J_USERNAME=address.username,
            NEO4J_PASSWORD=address.password,
            NEO4J_DATABASE=address.database,
            **model.environment(),
        ) as service,
    ):
        yield Bench(service, model, driver, peers, large)


@contextmanager
def _logging_server(workers: int, /, **variables: str) -> Iterator[Service]:
    """As it is by default, with a line in the log for each request."""
    variables["EPIGRAPH_LOG_LEVEL"] = Settings.model_fields["log_level"].default
    with TemporaryFile() as log, serving(workers=workers, log=log, **variables) as service:
        yield service
