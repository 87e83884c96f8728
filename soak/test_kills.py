"""`kill -9` under load: nothing acknowledged is lost, and nothing is half-written."""

import asyncio
import random
import time
from collections import Counter

import neo4j

from soak.traffic import CLIENTS, Traffic, send
from soak.writes import SKILLS
from tests.knowledge.builders import items, save
from tests.support.waiting import eventually

_REFUSAL_SECONDS = 10
_RECOVERY_SECONDS = 300


async def test_writes_survive_kills_of_the_service_and_of_neo4j(site, pytestconfig):
    seed, service_kills, neo4j_kills = map(
        pytestconfig.getoption, ("seed", "service_kills", "neo4j_kills")
    )
    chance, traffic = random.Random(seed), Traffic(site.apis, seed)
    await asyncio.gather(site.start(0), site.start(1))
    await save(site.apis[0], items(*SKILLS))

    async def keep_killing(index):
        own = random.Random(f"{seed}/server {index}")
        for _ in range(index, service_kills, 2):
            await mid_write(traffic, index, own)
            await site.kill(index)
            await site.start(index)

    async with traffic.flowing():
        await asyncio.gather(keep_killing(0), keep_killing(1))
        outages = []
        for _ in range(neo4j_kills):
            server = site.neo4j()
            await mid_write(traffic, chance.randrange(2), chance)
            server.kill()
            outages.append(await outage(site))

    refusals, recoveries = zip(*outages, strict=True)
    print(f"\nKills: {service_kills} of the service, {neo4j_kills} of Neo4j; seed {seed}")
    print(f"Slowest refusal while Neo4j was down: {max(refusals):.1f} s")
    print(f"Ready again after {min(recoveries):.0f} to {max(recoveries):.0f} s")
    print(f"Acknowledged: {dict(Counter(each.mutation for each in traffic.acknowledged))}")
    print(f"Not acknowledged: {dict(traffic.codes)}")
    await assert_sound(site, traffic)
    assert set(traffic.codes) <= {"no answer", "UNAVAILABLE"}
    assert max(refusals) < _REFUSAL_SECONDS


async def mid_write(traffic, index, chance):
    """Returns some milliseconds into a write at that server, once it has more to lose."""
    enough = traffic.served[index] + chance.randint(5, 25)
    await eventually(lambda: traffic.served[index] >= enough, _RECOVERY_SECONDS)
    while True:
        await eventually(lambda: traffic.under_way[index])
        await asyncio.sleep(chance.uniform(0, 0.05))
        if traffic.under_way[index]:
            return


async def outage(site):
    """The seconds until a read, a write and `/readyz` had all refused, and until recovery."""
    api, killed = site.apis[0], time.monotonic()
    read, written, readiness = await asyncio.gather(
        api.post("{ learners { totalCount } }"),
        api.refused("cohortSave", id="during-outage", learnerIds=[]),
        site.readiness(1),
    )
    refused = time.monotonic()
    assert read.json()["errors"][0]["extensions"]["code"] == written[0]["code"] == "UNAVAILABLE"
    assert readiness == 503

    async def ready():
        return [await site.readiness(index) for index in range(2)] == [200, 200]

    await eventually(ready, _RECOVERY_SECONDS)
    return refused - killed, time.monotonic() - killed


async def assert_sound(site, traffic):
    api, other = site.apis
    everything = traffic.acknowledged + traffic.in_doubt
    states = await for_each(everything, lambda write: write.state(api))
    kept = Counter(states[write] for write in traffic.acknowledged)
    doubted = Counter(states[write] for write in traffic.in_doubt)
    print(
        f"Of {kept.total()} acknowledged: {dict(kept)}; of {doubted.total()} not: {dict(doubted)}"
    )
    assert set(kept) == {"whole"}
    assert set(doubted) <= {"whole", "absent"}
    await assert_clean(site)

    before = sizes(site)
    stored = [write for write in everything if states[write] == "whole"]
    assert not any((await for_each(stored, lambda write: send(other, write))).values())
    assert sizes(site) == before
    print(
        f"Resending {len(stored)} added nothing to {sum(before.values())} nodes and relationships"
    )

    absent = [write for write in everything if states[write] == "absent"]
    assert not any((await for_each(absent, lambda write: send(other, write))).values())
    assert set((await for_each(absent, lambda write: write.state(api))).values()) <= {"whole"}
    await assert_clean(site)


async def assert_clean(site):
    checked = await site.command("db", "check")
    assert checked.returncode == 0, checked.stdout + checked.stderr


async def for_each(writes, act):
    slots = asyncio.Semaphore(CLIENTS)

    async def in_turn(write):
        async with slots:
            return write, await act(write)

    return dict(await asyncio.gather(*map(in_turn, writes)))


def sizes(site):
    """By label and type. Each request to extract leaves a record of its run, so those differ."""
    address = site.folder.address()
    query = """
        MATCH (n:!ExtractionRun) RETURN labels(n)[0] AS kind, count(*) AS count
        UNION MATCH (:!ExtractionRun)-[r]->(:!ExtractionRun)
        RETURN type(r) AS kind, count(*) AS count
    """
    with neo4j.GraphDatabase.driver(address.uri, auth=("neo4j", address.password)) as driver:
        return dict(map(tuple, driver.execute_query(query).records))
