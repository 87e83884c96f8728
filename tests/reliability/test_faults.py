"""Neo4j goes away, the server is told to stop, or the model misbehaves. soak/ has the kills."""

import asyncio
import signal
import threading

import httpx2

from tests.conftest import serving
from tests.support.findings import claim, extract, save
from tests.support.learning import answer, curriculum
from tests.support.processes import server_process
from tests.support.relay import relayed
from tests.support.scripted_model import Says
from tests.support.waiting import eventually

CHAT = "Student: Hi\nTutor: Ice floats."


async def status(api, path):
    return (await api.http.get(api.url + path)).status_code


async def test_an_outage_gives_typed_errors_and_ends_by_itself(api, address, settings, stored):
    patient = settings.model_copy(update={"key_cache_seconds": 3600})
    async with relayed(address) as (relay, through), serving(through, patient) as url:
        known, unseen = api.at(url), (await api.with_key("READER")).at(url)
        await known.get("viewer", "role")
        before = await stored.snapshot()
        relay.cut()
        read, written, unchecked, ready, alive = await asyncio.gather(
            known.post("{ learners { totalCount } }"),
            known.refused("cohortSave", id="c", learnerIds=["sam"]),
            unseen.post("{ viewer { role } }"),
            status(known, "/readyz"),
            status(known, "/healthz"),
        )
        assert read.json()["errors"][0]["extensions"]["code"] == "UNAVAILABLE"
        assert (written[0]["code"], written[0]["rule"]) == ("UNAVAILABLE", "database")
        assert (unchecked.status_code, unchecked.headers["retry-after"]) == (503, "2")
        assert (ready, alive) == (503, 200)
        assert await stored.snapshot() == before

        relay.up = True
        assert await status(known, "/readyz") == 200
        await known.do("cohortSave", id="c", learnerIds=["sam"])


async def test_sigterm_lets_a_request_finish_and_takes_no_more(api, environment, model):
    release = threading.Event()
    model.reply(Says({"propositions": [claim("p", "Ice floats.")]}, until=release), {})
    await save(api, CHAT)
    async with server_process(environment | model.environment()) as server:
        leaving = api.at(server.url)

        async def is_closed():
            try:
                await status(leaving, "/healthz")
            except httpx2.TransportError:
                return True

        under_way = asyncio.create_task(extract(leaving))
        await eventually(lambda: model.requests)
        stopping = asyncio.create_task(server.stopped_by(signal.SIGTERM))
        await eventually(is_closed)
        release.set()
        assert (await under_way)["propositionsAdded"] == 1
        await stopping
    assert (await api.get("chat", "extracted", id="chat"))["extracted"]


async def test_a_model_that_hangs_holds_up_no_read_and_no_other_write(api_with, model):
    release = threading.Event()
    model.responder = lambda _: Says("Nonsense.", until=release)
    api = await api_with(**model.settings(), model_concurrency=2)
    await curriculum(api, {"a": []})
    chats = [(await save(api, CHAT, id=str(n)))["id"] for n in range(4)]
    stuck = [asyncio.create_task(api.attempt("chatExtract", chatId=id)) for id in chats]
    await eventually(lambda: len(model.requests) == 2)

    await answer(api, "a", 1)
    await curriculum(api, {"b": ["a"]})
    await save(api, CHAT + "\nStudent: Why?", id="0")
    assert await api.get("learner", "events { totalCount }", id="sam") == {
        "events": {"totalCount": 1}
    }
    assert not any(each.done() for each in stuck)

    release.set()
    codes = {error["code"] for each in await asyncio.gather(*stuck) for error in each["errors"]}
    assert codes == {"MODEL_OUTPUT_INVALID"}
