"""What a killed `serve` leaves behind never blocks the next start."""

import signal

import psutil

from epigraph.db.managed.process import is_alive
from tests.knowledge.builders import items, save
from tests.support.waiting import eventually


async def test_a_killed_server_with_workers_starts_again_on_its_neo4j(site):
    api = site.apis[0]
    await site.start(0, "--workers", "2")
    await save(api, items("kept"))
    neo4j = site.neo4j()
    workers = set(psutil.Process(site.servers[0].process.pid).children()) - {neo4j}
    await site.kill(0)
    try:
        await eventually(lambda: not any(map(is_alive, workers)))
    finally:
        for worker in filter(is_alive, workers):
            worker.kill()

    await site.start(0)
    assert site.neo4j() == neo4j
    assert await api.get("proposition", "id", id="kept") == {"id": "kept"}

    neo4j.suspend()
    try:
        assert await site.readiness(0) == 503
    finally:
        neo4j.resume()
    assert await site.readiness(0) == 200

    await site.servers[0].stopped_by(signal.SIGTERM)
    assert site.neo4j() is None
