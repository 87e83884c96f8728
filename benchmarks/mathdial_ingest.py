"""Sends every MathDial dialogue through HTTP, and checks what was stored.

    python -m benchmarks.mathdial_ingest FOLDER

FOLDER holds dialogues.jsonl (Macina et al., Findings of EMNLP 2023; CC BY-SA 4.0). Each dialogue
is saved as `Speaker: text`, extracted by the built-in rules, and then by a proposal cut from its
own turns. This measures grounding and storage, not whether the propositions are worth having.
"""

import argparse
import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.harness import Client, hardware, latency, serving, timed

_MOVE = re.compile(r"^\((generic|focus|probing|telling)\)")
_SENTENCE_END = re.compile(r"(?<=[a-z]{2}[.?!])\s+(?=[A-Z])")
_RETYPINGS = (
    lambda quote: quote,
    str.upper,
    lambda quote: "  ".join(quote.split()),
    lambda quote: quote.replace("'", "’"),
    lambda quote: f"**{quote}**",
)
_RUN = "run { propositionsAdded linksAdded eventsWritten drops { ref rule } }"
_CHATS = """query ($after: String) { chats(first: 50, after: $after) {
    nodes { id updatedAt extracted view turns { nodes { speaker text } } }
    pageInfo { hasNextPage endCursor } } }"""
_PROPOSITIONS = """query ($after: String) { propositions(first: 100, after: $after) {
    nodes { id statement state evidence(first: 500) {
        totalCount nodes { id text start end chat { id } turn { index } } } }
    pageInfo { hasNextPage endCursor } } }"""


@dataclass(frozen=True)
class Dialogue:
    id: str
    text: str
    turns: list[dict[str, str]]
    """What the API should give back."""

    @classmethod
    def read(cls, number: int, row: str) -> "Dialogue":
        lines, turns = [], list[dict[str, str]]()
        for message in json.loads(row)["conversation"].split("|EOM|"):
            label, _, words = message.partition(":")
            words = _MOVE.sub("", words.strip()).strip()
            lines.append(f"{label}: {words}")
            speaker = "TUTOR" if label == "Teacher" else "LEARNER"
            if turns and turns[-1]["speaker"] == speaker:
                words = f"{turns.pop()['text']}\n\n{words}".strip()
            if words:
                turns.append({"speaker": speaker, "text": words})
        return cls(f"mathdial-{number}", "\n".join(lines), turns)

    def proposal(self) -> dict[str, Any]:
        """True quotes, retyped, and for each a false twin that differs in one place."""
        chance = random.Random(self.id)
        said = " ".join(" ".join(turn["text"] for turn in self.turns).lower().split())
        propositions = []
        for number, sentence in enumerate(self._sentences()):
            quotes = {f"true-{number}": chance.choice(_RETYPINGS)(sentence)}
            twin = re.sub(r"\d+", lambda found: f"{found[0]}7", sentence, count=1)
            if twin == sentence:
                twin = sentence.replace(" ", " never ", 1)
            if " ".join(twin.lower().split()) not in said:
                quotes[f"false-{number}"] = twin
            propositions += [
                {"id": id, "statement": sentence, "name": "Said", "kind": "truth", "evidence": [q]}
                for id, q in quotes.items()
            ]
        return {"propositions": propositions}

    def _sentences(self) -> Iterator[str]:
        for turn in self.turns:
            for line in turn["text"].splitlines():
                yield from (s.strip() for s in _SENTENCE_END.split(line) if len(s.split()) > 3)


def send(api: Client, dialogues: list[Dialogue], times: dict[str, list[float]]) -> Counter[str]:
    counts = Counter[str]()
    for each in dialogues:
        with timed(times["chatSave"]):
            api.mutate("chatSave", id=each.id, learnerId=each.id, content=each.text, extract=False)
        with timed(times["chatExtract, rules"]):
            by_rules = api.mutate("chatExtract", _RUN, chatId=each.id)["run"]
        proposal = each.proposal()
        with timed(times["chatExtract, proposal"]):
            run = api.mutate("chatExtract", _RUN, chatId=each.id, proposal=proposal)["run"]
        counts["added by the rules"] += by_rules["propositionsAdded"]
        for field in ("propositionsAdded", "linksAdded", "eventsWritten"):
            counts[field] += by_rules[field] + run[field]
        dropped = {drop["ref"] for drop in run["drops"]}
        for item in proposal["propositions"]:
            fate = "dropped" if item["id"] in dropped else "kept"
            counts[f"{item['id'].partition('-')[0]} quotes {fate}"] += 1
    return counts


def read_back(api: Client) -> tuple[dict[str, Any], list[Any]]:
    chats = {chat["id"]: chat for chat in api.nodes(_CHATS, "chats")}
    return chats, list(api.nodes(_PROPOSITIONS, "propositions"))


def main(folder: Path) -> int:
    rows = (folder / "dialogues.jsonl").read_text(encoding="utf-8").splitlines()
    dialogues = [Dialogue.read(number, row) for number, row in enumerate(rows)]
    times: dict[str, list[float]] = defaultdict(list)
    with serving() as service:
        api = service.new_workspace()
        first = send(api, dialogues, times)
        chats, propositions = stored = read_back(api)
        second = send(api, dialogues, defaultdict(list))
        unchanged = read_back(api) == stored
        clean = service.command("db", "check", "--workspace", api.workspace).returncode == 0

    def turns(id: str) -> Any:
        return chats[id]["turns"]["nodes"]

    quotes = [quote for each in propositions for quote in each["evidence"]["nodes"]]
    sliced = sum(
        turns(q["chat"]["id"])[q["turn"]["index"]]["text"][q["start"] : q["end"]] == q["text"]
        for q in quotes
    )
    misread = [each.id for each in dialogues if turns(each.id) != each.turns]
    added = sum(second[field] for field in ("propositionsAdded", "linksAdded", "eventsWritten"))
    checks = {
        f"turns and speakers are as in the source {misread or ''}": not misread,
        "every quote slices back": sliced == sum(p["evidence"]["totalCount"] for p in propositions),
        "no true quote is dropped": not first["true quotes dropped"],
        "no false quote is kept": not first["false quotes kept"],
        "reported counts are what was stored": first["propositionsAdded"] == len(propositions),
        "sending everything again changes nothing": unchanged and not added,
        "db check is clean": clean,
    }
    print(f"{len(chats)} dialogues, {sum(len(turns(id)) for id in chats)} turns; {hardware()}")
    print(f"{len(propositions)} propositions, {len(quotes)} quotes, {sliced} slice back")
    print(*(f"{name}: {count}" for name, count in sorted(first.items())), sep="\n")
    print(*(f"{name}: {latency(seconds)}" for name, seconds in times.items()), sep="\n")
    print(*(f"{'ok' if ok else 'FAILED':6} {name}" for name, ok in checks.items()), sep="\n")
    return int(not all(checks.values()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Send MathDial through the API and check it.")
    parser.add_argument("folder", type=Path, help="The folder that holds dialogues.jsonl.")
    sys.exit(main(parser.parse_args().folder))
