"""A model that hangs, floods or talks nonsense does not slow reads."""

import asyncio
import statistics
import time

from tests.support.findings import save
from tests.support.learning import answer, curriculum
from tests.support.scripted_model import HANG, ScriptedModel

BEHAVIOURS = {
    "is idle": None,
    "talks nonsense": "Colourless green ideas sleep furiously.",
    "floods": '{"propositions": [' + '{"id": "p", "statement": "More."},' * 1_000_000,
    "hangs": HANG,
}
_READS = 200
_CALLERS = 4
_CALLS_EACH = 50
_SLOWER_AT_MOST = 5


async def test_reads_keep_their_pace(site):
    api, medians = site.apis[0], {}
    with ScriptedModel() as model:
        site.environment |= model.environment() | {
            "EPIGRAPH_MODEL_TIMEOUT_SECONDS": "20",
            "EPIGRAPH_MODEL_RETRIES": "0",
        }
        await site.start(0)
        await curriculum(api, {"a": []})
        await answer(api, "a", 1)
        for number in range(_CALLERS):
            await save(api, "Student: Hi\nTutor: Ice floats.", id=str(number))
        await time_reads(api)
        print()
        for name, reply in BEHAVIOURS.items():
            model.reset()
            model.responder = lambda _, reply=reply: reply
            over = asyncio.Event()
            async with asyncio.TaskGroup() as callers:
                for number in range(_CALLERS if reply else 0):
                    callers.create_task(keep_extracting(api, str(number), over))
                times = await time_reads(api)
                over.set()
                calls = len(model.requests)
            medians[name] = statistics.median(times)
            print(
                f"The model {name}, in {calls} calls: median read {medians[name]:.0f} ms,"
                f" slowest {max(times):.0f} ms"
            )
    assert max(medians.values()) < _SLOWER_AT_MOST * medians["is idle"]


async def keep_extracting(api, chat, over):
    for _ in range(_CALLS_EACH):
        if over.is_set():
            return
        errors = await api.refused("chatExtract", chatId=chat)
        assert errors[0]["code"] in ("MODEL_OUTPUT_INVALID", "MODEL_UNAVAILABLE")
        await asyncio.sleep(1)


async def time_reads(api):
    times = []
    for _ in range(_READS):
        started = time.perf_counter()
        await api.get("learner", "standings { nodes { level } }", id="sam")
        times.append((time.perf_counter() - started) * 1000)
        await asyncio.sleep(0.02)
    return times
