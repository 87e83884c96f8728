"""The real extraction prompts on real dialogue: MathDial (Macina et al.) and Bridge (Wang et al.).

    python -m benchmarks.extraction_prompts DATA [--chats 20] [--skip N] [--stand-in FOLDER]

DATA holds `mathdial/` and `bridge/`. It uses the model that the environment configures, and prints
each misconception beside the teacher's note, for judging whether the two agree.
"""

import argparse
import json
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.harness import Client, serving
from benchmarks.stand_in import model_variables

RUN = """run { status modelCalls error { code rule } drops { ref rule reason }
    propositions { nodes { kind statement evidence(first: 200) { nodes { id chat { id } } }
        links(first: 50) { nodes { id evidence(first: 50) { nodes { id chat { id } } } } } } } }"""
UNFOUND = ("quote-not-found", "no-evidence")
Dialogue = tuple[list[dict[str, str]], str]
"""Messages, and the teacher's note on the mistake."""


def mathdial(folder: Path) -> list[Dialogue]:
    def message(turn: str) -> dict[str, str]:
        role = "assistant" if turn.startswith("Teacher:") else "user"
        return {"role": role, "content": re.sub(r"^\w+: (\(\w+\))?", "", turn)}

    rows = map(json.loads, (folder / "dialogues.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        (list(map(message, row["conversation"].split("|EOM|"))), row["teacher_described_confusion"])
        for row in rows
    ]


def bridge(folder: Path) -> list[Dialogue]:
    rows = {row["c_id"]: row for row in json.loads((folder / "train.json").read_bytes())}
    roles = {"tutor": "assistant", "student": "user"}
    return [
        (
            [{"role": roles[t["user"]], "content": t["text"]} for t in row["c_h"] + row["c_r"]],
            row["e"],
        )
        for row in rows.values()
    ]


def extract(api: Client, id: str, dialogue: Dialogue) -> Any:
    api.mutate("chatSave", id=id, learnerId=id, content=dialogue[0], extract=False)
    return api.attempt("chatExtract", RUN, chatId=id)["run"]


def verified_quotes(id: str, run: Any) -> int:
    found = run["propositions"]["nodes"]
    links = {link["id"]: link for each in found for link in each["links"]["nodes"]}
    quotes = [quote for each in (*found, *links.values()) for quote in each["evidence"]["nodes"]]
    return sum(quote["chat"]["id"] == id for quote in quotes)


def report(name: str, runs: dict[str, Any], notes: dict[str, str]) -> None:
    drops = Counter(drop["rule"] for run in runs.values() for drop in run["drops"])
    verified = sum(verified_quotes(id, run) for id, run in runs.items())
    endings = Counter(
        run["error"]["rule"] if run["error"] else run["status"] for run in runs.values()
    )
    print(f"\n{name}: {dict(endings)}, {sum(run['modelCalls'] for run in runs.values())} calls")
    print(f"Quotes that verify: {verified} of {verified + sum(drops[rule] for rule in UNFOUND)}")
    print(f"Drops: {dict(drops)}")
    for id, run in runs.items():
        print(f"{id} (teacher: {notes[id]})")
        for each in run["propositions"]["nodes"]:
            print(f"  {each['kind']}: {each['statement']}")
        for drop in run["drops"]:
            print(f"  dropped {drop['ref']} ({drop['rule']}): {drop['reason']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--chats", type=int, default=20, help="from each data set")
    parser.add_argument("--skip", type=int, default=0, help="to draw chats that were not tried")
    parser.add_argument("--at-once", type=int, default=40)
    parser.add_argument("--stand-in", type=Path)
    arguments = parser.parse_args()
    with (
        model_variables(arguments.stand_in) as variables,
        serving(**variables) as service,
        ThreadPoolExecutor(arguments.at_once) as pool,
    ):
        service.http.timeout = None
        client, started = service.new_workspace(), {}
        for read in (mathdial, bridge):
            dialogues = read(arguments.data / read.__name__)
            random.Random(0).shuffle(dialogues)
            drawn = list(enumerate(dialogues))[arguments.skip :][: arguments.chats]
            chats = {f"{read.__name__}-{n}": each for n, each in drawn}
            started[read.__name__] = (
                {id: pool.submit(extract, client, id, each) for id, each in chats.items()},
                {id: note for id, (_, note) in chats.items()},
            )
        for name, (futures, teachers) in started.items():
            report(name, {id: each.result() for id, each in futures.items()}, teachers)
