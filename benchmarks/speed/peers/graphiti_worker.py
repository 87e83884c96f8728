"""Graphiti with an instant model and embedder, run by its own Python.

For each line `SIZE` on standard input it adds one lesson to a graph of that size, and answers
`MILLISECONDS MODEL_CALLS`.
"""

import asyncio
import logging
import os
import sys
import time
import zlib
from datetime import UTC, datetime
from typing import Any

import numpy as np
from graphiti_core import Graphiti
from graphiti_core.cross_encoder.client import CrossEncoderClient
from graphiti_core.driver.neo4j_driver import Neo4jDriver
from graphiti_core.embedder.client import EmbedderClient
from graphiti_core.llm_client.client import LLMClient

from benchmarks.speed import workload

DIMENSIONS = 384
WHEN = datetime(2026, 1, 5, tzinfo=UTC)

COUNT = "MATCH (n:Entity {group_id: $group}) RETURN count(n)"
ADD_ENTITIES = """
UNWIND $rows AS row
CREATE (n:Entity {uuid: $group + row.item, group_id: $group, name: row.name, summary: row.summary,
  labels: ['Entity'], created_at: $when})
WITH n, row CALL db.create.setNodeVectorProperty(n, 'name_embedding', row.vector)"""
ADD_FACTS = """
UNWIND $rows AS row
MATCH (a:Entity {uuid: $group + row.source}) MATCH (b:Entity {uuid: $group + row.target})
CREATE (a)-[r:RELATES_TO {uuid: randomUUID(), group_id: $group, name: 'REQUIRES', fact: row.fact,
  source_node_uuid: a.uuid, target_node_uuid: b.uuid, episodes: [],
  created_at: $when, valid_at: $when, reference_time: $when}]->(b)
WITH r, row CALL db.create.setRelationshipVectorProperty(r, 'fact_embedding', row.vector)"""


def embed(text: str) -> list[float]:
    values = np.random.default_rng(zlib.crc32(text.encode())).standard_normal(DIMENSIONS)
    return (values / np.linalg.norm(values)).tolist()


def fact(source: int, target: int) -> str:
    return workload.statement(source * 10**7 + target)


class Model(LLMClient):
    """Dates every fact and finds no contradiction, which is Graphiti's quickest way."""

    def __init__(self) -> None:
        super().__init__(None)
        self.lesson, self.calls = workload.Lesson([], []), 0

    async def _generate_response(self, messages: Any, response_model: Any, *_: Any, **__: Any):
        self.calls += 1
        match response_model.__name__:
            case "ExtractedEntities":
                names = map(workload.name, self.lesson.items)
                return {"extracted_entities": [{"name": n, "entity_type_id": 0} for n in names]}
            case "ExtractedEdges":
                return {"edges": [self._edge(*link) for link in self.lesson.links]}
            case "NodeResolutions":
                asked = messages[-1].content.partition("<ENTITIES>")[2].partition("</ENTITIES>")[0]
                ids = range(asked.count('"entity_type_description"'))
                new = [{"id": id, "name": "", "duplicate_candidate_id": -1} for id in ids]
                return {"entity_resolutions": new}
            case "EdgeDuplicate":
                return {"duplicate_facts": [], "contradicted_facts": []}
            case "SummarizedEntities":
                return {"summaries": []}
        raise ValueError(f"No answer is scripted for {response_model.__name__}.")

    def _edge(self, source: int, target: int) -> dict[str, str]:
        return {
            "source_entity_name": workload.name(source),
            "target_entity_name": workload.name(target),
            "relation_type": "REQUIRES",
            "fact": fact(source, target),
            "valid_at": WHEN.isoformat(),
        }


class Embedder(EmbedderClient):
    async def create(self, input_data: Any) -> list[float]:
        return embed(input_data if isinstance(input_data, str) else input_data[0])

    async def create_batch(self, input_data_list: list[str]) -> list[list[float]]:
        return [embed(text) for text in input_data_list]


class Ranker(CrossEncoderClient):
    async def rank(self, query: str, passages: list[str]) -> list[tuple[str, float]]:
        return [(passage, 1.0) for passage in passages]


async def count(driver: Neo4jDriver, group: str) -> int:
    return (await driver.execute_query(COUNT, group=group)).records[0][0]


async def fill(driver: Neo4jDriver, group: str, size: int) -> None:
    """The curriculum, in the shape in which Graphiti stores what it extracts."""
    for start in range(await count(driver, group), size, workload.COURSE):
        items = range(start, start + workload.COURSE)
        entities = [
            {"item": n, "name": name, "summary": workload.statement(n), "vector": embed(name)}
            for n, name in zip(items, map(workload.name, items), strict=True)
        ]
        facts = [
            {"source": a, "target": b, "fact": fact(a, b), "vector": embed(fact(a, b))}
            for a in items
            for b in workload.prerequisites(a)
        ]
        await driver.execute_query(ADD_ENTITIES, rows=entities, group=group, when=WHEN)
        await driver.execute_query(ADD_FACTS, rows=facts, group=group, when=WHEN)


async def main() -> None:
    logging.disable(logging.ERROR)  # It logs each index that it finds already made.
    names = ("URI", "USERNAME", "PASSWORD", "DATABASE")
    driver, model = Neo4jDriver(*(os.environ[f"NEO4J_{name}"] for name in names)), Model()
    graphiti = Graphiti(
        graph_driver=driver, llm_client=model, embedder=Embedder(), cross_encoder=Ranker()
    )
    await graphiti.build_indices_and_constraints()
    await driver.execute_query("CALL db.awaitIndexes()")
    while line := await asyncio.to_thread(sys.stdin.readline):
        size, group = int(line), f"benchmark-{int(line)}-"
        await fill(driver, group, size)
        before = await count(driver, group)
        model.lesson, model.calls = workload.lesson(size, before), 0
        text = "\n".join(f"tutor: {workload.statement(n)}" for n in model.lesson.items)
        start = time.perf_counter()
        added = await graphiti.add_episode(f"chat {before}", text, "chat", WHEN, group_id=group)
        elapsed = time.perf_counter() - start
        assert (len(added.edges), await count(driver, group)) == (10, before + 5)
        print(elapsed * 1000, model.calls, flush=True)
    await graphiti.close()


if __name__ == "__main__":
    asyncio.run(main())
