import gc
import weakref

from epigraph.access.workspaces import lock_workspace


class Id(str):
    """Unlike a plain string, it can be watched."""


async def test_work_that_rolls_back_still_gives_its_result(graph, stored):
    async def work(tx):
        await lock_workspace(tx)
        await tx.run("learning/create_learners", ids=["sam"])
        await tx.roll_back()
        return "rehearsed"

    assert (await graph.write(work), await stored.count("Learner")) == ("rehearsed", 0)


async def test_every_row_is_sent_once_and_in_order_whatever_their_number(graph):
    async def missing(tx, ids):
        slices = await tx.run_each("learning/lock_learners", "ids", iter(ids))
        return [id for each in slices for id in each]

    for size in (0, 1, 32, 33, 34, 500, 501, 532, 533, 1100):
        ids = [f"l{n}" for n in range(size)]
        assert await graph.write(lambda tx, ids=ids: missing(tx, ids)) == ids


async def test_a_long_transaction_lets_go_of_what_it_has_sent(graph):
    async def is_held(tx):
        ids = [Id("sam")]
        sent = weakref.ref(ids[0])
        await tx.run("learning/get_learners", ids=ids)
        del ids
        gc.collect()
        return sent() is not None

    assert not await graph.write(is_held)
