import pytest

from tests.support.learning import curriculum

FRACTIONS = {"add": ["rename", "like"], "rename": ["equal"], "like": ["parts"], "equal": ["parts"]}


@pytest.fixture
async def api(api):
    await curriculum(api, FRACTIONS, misconceptions=["across"], breaks=[("rename", "across")])
    return api
