"""What the example tutors must do, in either language."""

import asyncio
import os
import subprocess
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


async def run_tutor(api, program, *arguments, typed=""):
    return await asyncio.to_thread(
        subprocess.run,
        [*program, *arguments],
        env=os.environ | {"EPIGRAPH_URL": f"{api.url}/graphql", "EPIGRAPH_KEY": api.key},
        input=typed,
        capture_output=True,
        text=True,
        timeout=120,
    )


async def check_a_whole_lesson(api, program, learner):
    lesson = await run_tutor(await api.with_key("WRITER"), program, learner, "--simulate")
    assert lesson.returncode == 0, lesson.stderr
    assert "You have reached the goal." in lesson.stdout
    selection = """
        standing(propositionId: "add-unlike") { met answerCount }
        misconceptions { nodes { proposition { id } } }
        chats { nodes { turns { totalCount } } }"""
    after = await api.get("learner", selection, id=learner)
    assert after["standing"] == {"met": True, "answerCount": 2}
    held = [each["proposition"]["id"] for each in after["misconceptions"]["nodes"]]
    assert held == ["add-across", "add-to-both"]
    # Nine questions and two second tries, between the tutor's first turn and last.
    assert after["chats"]["nodes"] == [{"turns": {"totalCount": 23}}]


async def check_typed_answers(api, program, learner):
    lesson = await run_tutor(api, program, learner, typed="no idea\n")
    assert lesson.returncode == 0, lesson.stderr
    after = await api.get("learner", "events { nodes { kind } }", id=learner)
    assert after["events"]["nodes"] == [{"kind": "CHECK_INCORRECT"}]


async def check_a_wrong_key(api, program):
    stranger = api.at(api.url)
    stranger.key = "wrong"
    lesson = await run_tutor(stranger, program, "nobody")
    assert lesson.returncode == 1
    (line,) = lesson.stderr.splitlines()
    assert "Unauthorized" in line
