"""What needs no browser. `make e2e` drives the pages themselves."""

import re

from graphql import parse, validate

from epigraph.web.routes import STATIC
from tests.support.api import graphql_schema

BROWSER = {"Accept": "text/html,*/*;q=0.8"}


async def test_the_dashboard_needs_no_key_and_may_load_only_its_own_files(root):
    page = await root.http.get(f"{root.url}/")
    assert page.status_code == 200
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert not re.search("unsafe|http|\\*", policy)
    script = await root.http.get(f"{root.url}/static/app.js")
    assert script.headers["content-type"].startswith("text/javascript")
    for path in ("missing.js", "%2e%2e/routes.py", "%00"):
        assert (await root.http.get(f"{root.url}/static/{path}")).status_code == 404


async def test_only_a_browser_with_no_operation_gets_graphiql(root):
    url = f"{root.url}/graphql"
    page = await root.http.get(url, headers=BROWSER)
    assert "GraphiQL" in page.text
    assert page.text.count("https://") == page.text.count('integrity="sha384-') > 0
    for refused in (
        await root.http.get(url),
        await root.http.get(url, params={"query": "{ viewer { role } }"}, headers=BROWSER),
        await root.http.post(url, json={"query": "{ viewer { role } }"}, headers=BROWSER),
    ):
        assert refused.status_code == 401


def test_every_operation_of_the_pages_fits_the_schema():
    scripts = "\n".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))
    constants = dict(re.findall(r"const (\w+) = `(fragment [^`]+)`", scripts))
    documents = re.findall(r"`((?:query|mutation|subscription) \w+[^`]+)`", scripts)
    assert len(documents) > 15
    for document in documents:
        # What is not a fragment is a page size.
        whole = re.sub(r"\$\{(\w+)\}", lambda name: constants.get(name[1], "1"), document)
        assert validate(graphql_schema(), parse(whole)) == [], document
