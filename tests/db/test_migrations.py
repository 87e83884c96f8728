import asyncio

from epigraph.db import migrations


async def test_of_several_starts_at_once_one_applies_a_migration(database, stored, monkeypatch):
    """A recorded migration is made to look pending, so the shared database is left as it was."""
    pending, run = migrations._pending, migrations._run
    first = migrations.names_in("migrations")[0]
    recorded = []

    async def pending_until_recorded(database):
        return [*await pending(database), *([] if recorded else [first])]

    async def recording(database, query, **parameters):
        await run(database, query, **parameters)
        recorded.extend(parameters.values())

    monkeypatch.setattr(migrations, "_pending", pending_until_recorded)
    monkeypatch.setattr(migrations, "_run", recording)
    await asyncio.gather(*(migrations.migrate(database) for _ in range(4)))

    assert recorded == [first.removeprefix("migrations/")]
    assert "proposition_id" in await stored.run("SHOW CONSTRAINTS YIELD name")
