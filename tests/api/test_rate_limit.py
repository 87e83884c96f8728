import pytest

from epigraph.access.model import operator
from epigraph.access.rate_limit import RateLimit, RateLimitedError
from tests.support.sockets import connected


async def test_a_key_past_its_rate_is_told_when_to_return_and_others_go_on(api, api_with, stored):
    other = await api.with_key("READER")
    limited = await api_with(max_requests_per_minute=2)
    for _ in range(2):
        await limited.query("{ __typename }")
    response = await limited.post('mutation { cohortSave(id: "c", learnerIds: []) { __typename } }')
    assert response.status_code == 429
    assert 1 <= int(response.headers["retry-after"]) <= 30
    assert response.json()["errors"][0]["extensions"]["code"] == "RATE_LIMITED"
    assert await stored.count("Cohort") == 0
    assert await other.at(limited.url).query("{ __typename }")
    async with connected(limited) as client:
        await client.start("{ __typename }")
        assert (await client.failure())["extensions"]["code"] == "RATE_LIMITED"


def test_waiting_as_told_is_enough_and_idling_saves_up_one_minute_at_most():
    moment = 0
    limit, caller = RateLimit(3, lambda: moment), operator("w")

    def admitted():
        for count in range(100):
            try:
                limit.admit(caller)
            except RateLimitedError as error:
                return count, error.retry_after
        pytest.fail("It never refused.")

    assert admitted() == (3, 20)
    moment += 20
    assert admitted() == (1, 20)
    moment += 3_600
    assert admitted() == (3, 20)
