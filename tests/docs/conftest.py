"""The sample class, loaded once. Pages' examples write to it, so the kit's tests come first."""

import pytest

from epigraph.demo.story import load_class
from epigraph.llm.models import open_models


@pytest.fixture(scope="session")
async def sample_class(new_workspace, database):
    api = await new_workspace()
    async with open_models(database.settings) as models:
        await load_class(database.graph(api.workspace), models)
    return api


@pytest.fixture
def api(sample_class):
    return sample_class
