import asyncio

import pytest

from epigraph.llm.slots import FairSlots


async def test_no_more_than_the_cap_run_at_once():
    slots, running, counts = FairSlots(3), set(), []

    async def work(number):
        async with slots.hold(str(number % 4)):
            running.add(number)
            await asyncio.sleep(0)
            counts.append(len(running))
            running.remove(number)

    await asyncio.gather(*map(work, range(20)))
    assert (max(counts), len(counts)) == (3, 20)


@pytest.mark.parametrize("already_granted", [False, True])
async def test_a_cancelled_waiter_loses_no_slot(already_granted):
    slots = FairSlots(1)

    async def work():
        async with slots.hold("w"):
            return "done"

    async with slots.hold("w"):
        cancelled, next_in_line = asyncio.create_task(work()), asyncio.create_task(work())
        await asyncio.sleep(0)
        if not already_granted:
            cancelled.cancel()
    cancelled.cancel()
    assert await asyncio.wait_for(next_in_line, 5) == "done"
    assert cancelled.cancelled()
