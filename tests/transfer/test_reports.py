import csv
import io
import json

from epigraph.transfer.reports import event_log
from tests.support.learning import attempt, curriculum, record
from tests.support.school import THEIRS, chat


def table(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


async def test_a_gradebook_keeps_formulas_as_text(api, command, tmp_path):
    await api.do("curriculumSave", propositions=[{"id": "a", "statement": "-3 is below zero"}])
    await record(api, attempt("a", 1, "=cmd()", learnerName="@SUM(1)"), attempt("a", 0, "other"))
    await api.do("cohortSave", id="c", learnerIds=["=cmd()", "+1"])
    expected = [
        ["learner", "name", "'-3 is below zero [a]"],
        ["'+1", "'+1", "UNSEEN"],
        ["'=cmd()", "'@SUM(1)", "PRACTISING"],
    ]
    assert table((await api.get("cohort", "gradebook", id="c"))["gradebook"]) == expected
    await command(
        "report", "gradebook", "c", "-o", tmp_path / "g.csv", "--workspace", api.workspace
    )
    assert table((tmp_path / "g.csv").read_text("utf-8")) == expected


async def test_the_event_log_names_nobody(api, graph, new_workspace, database):
    async def log(api):
        await curriculum(api, {"a": []})
        await record(api, attempt("a", 0.5, "samira", id="samira-1", questionId="samira-q"))
        await chat(api, "samira-chat", "samira", THEIRS)
        return "".join([piece async for piece in event_log(database.graph(api.workspace), None)])

    text = await log(api)
    header, first, second = table(text)
    assert "samira" not in text
    assert dict(zip(header, first, strict=True)).items() >= {
        ("learner", second[0]),
        ("score", "0.5"),
        ("propositions", "a"),
    }
    assert table(await log(await new_workspace()))[1][0] != first[0]


async def test_a_learners_data_is_all_theirs_and_only_theirs(api, command):
    await chat(api, "sams", "sam", THEIRS)
    await chat(api, "kims", "kim", "A secret of Kim's.")
    data = (await api.get("learner", "data", id="sam"))["data"]
    assert data["turns"][0]["text"] == THEIRS
    assert data["events"][0]["references"]["about"][0]["statement"] == THEIRS
    assert "Kim" not in json.dumps(data)
    printed = await command("report", "learner", "sam", "--workspace", api.workspace)
    assert json.loads(printed.stdout) == data
