import pytest
from pydantic import ValidationError
from websockets import InvalidStatus

from epigraph.settings import Settings
from tests.support.sockets import connected

SCHOOL, STRANGER = "https://school.example", "https://school.example.test"


async def may_call(api, origin):
    """Whether a page there passes a browser's preflight, and whether it can open a socket."""
    asking = {
        "Origin": origin,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type",
    }
    preflight = await api.http.options(f"{api.url}/graphql", headers=asking)
    by_http = preflight.headers.get("access-control-allow-origin") == origin
    try:
        async with connected(api, origin=origin):
            return by_http, True
    except InvalidStatus:
        return by_http, False


async def test_only_the_servers_own_pages_may_call_until_origins_are_set(api):
    assert await may_call(api, SCHOOL) == await may_call(api, "null") == (False, False)
    assert await may_call(api, api.url) == (False, True)


async def test_a_listed_origin_may_call_and_can_read_a_refusal(api_with):
    api = await api_with(cors_origins=f"http://localhost:3000, {SCHOOL}/")
    assert await may_call(api, SCHOOL) == (True, True)
    assert await may_call(api, STRANGER) == (False, False)
    refusal = await api.http.post(f"{api.url}/graphql", headers={"Origin": SCHOOL})
    assert (refusal.status_code, refusal.headers["access-control-allow-origin"]) == (401, SCHOOL)


@pytest.mark.parametrize("origins", ["school.example", f"{SCHOOL}/app", "https://*.example"])
def test_an_origin_that_no_browser_would_send_is_refused_at_start(monkeypatch, origins):
    monkeypatch.setenv("EPIGRAPH_CORS_ORIGINS", origins)
    with pytest.raises(ValidationError, match="write origins like"):
        Settings()
