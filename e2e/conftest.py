"""The real server and the sample class, in the Chromium that is on PATH."""

import shutil
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright, expect

from epigraph.demo.story import load_class
from epigraph.llm.models import open_models

pytest_plugins = ["tests.conftest"]

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
async def browser():
    found = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not found:
        pytest.exit("The browser tests need Chromium on PATH, as from: apt install chromium", 1)
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=found)


@pytest.fixture(scope="session")
def new_demo(new_workspace, database):
    async def load():
        api = await new_workspace()
        async with open_models(database.settings) as models:
            await load_class(database.graph(api.workspace), models)
        return api

    return load


@pytest.fixture(scope="session")
async def demo(new_demo):
    """An admin of the sample class, which tests only read."""
    return await new_demo()


@pytest.fixture
async def visit(browser):
    """Opens a page by a link that signs in. A script error or a policy violation fails the test."""
    faults = []

    def note(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    async with AsyncExitStack() as contexts:

        async def open_page(api, route=None, **options):
            context = await contexts.enter_async_context(await browser.new_context(**options))
            context.set_default_timeout(PATIENCE_MS)
            context.on("console", note)
            context.on("weberror", lambda fault: faults.append(str(fault.error)))
            page = await context.new_page()
            if api:
                before = "" if route is None else f"{route}{'&' if '?' in route else '?'}"
                await page.goto(f"{api.url}/#{before}key={api.key}")
            return page

        yield open_page
    assert faults == []
