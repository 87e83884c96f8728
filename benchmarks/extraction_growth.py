"""How prompts grow with the chat and with the graph, under a scripted model.

    python -m benchmarks.extraction_growth

The script counts four characters as a token, and reports one new proposition for every five turns.
"""

import random
import re
from typing import Any

from benchmarks.harness import Client, serving
from tests.support.scripted_model import Request, ScriptedModel

WORDS = [f"{a}{b}{c}" for a in ("ka", "lo", "mi", "ru") for b in "bdfgklmnpr" for c in "aeiou"]


def sentence(seed: int) -> str:
    return f"Point {seed} is {' '.join(random.Random(seed).choices(WORDS, k=20))}."


def messages(turns: int) -> list[dict[str, str]]:
    return [{"role": ("user", "assistant")[n % 2], "content": sentence(n)} for n in range(turns)]


def respond(request: Request) -> dict[str, Any]:
    if "propositions" not in request.fields:
        return {}
    said = re.findall(r"Point \d+ is [a-z ]+\.", request.user.rpartition("<transcript-")[2])[4::5]
    claims = [{"statement": each, "kind": "truth", "evidence": [each]} for each in said]
    return {"propositions": [{"id": f"p{n}"} | each for n, each in enumerate(claims)]}


def tokens_to_extract(api: Client, turns: int) -> int:
    api.mutate("chatSave", id="chat", learnerId="sam", content=messages(turns), extract=False)
    run = api.mutate("chatExtract", "run { inputTokens outputTokens }", chatId="chat")["run"]
    return run["inputTokens"] + run["outputTokens"]


if __name__ == "__main__":
    with ScriptedModel(responder=respond) as model, serving(**model.environment()) as service:
        client, total = service.new_workspace(), 0
        for length in range(10, 401, 10):
            total += (latest := tokens_to_extract(client, length))
            if length in (10, 50, 100, 200, 300, 400):
                print(f"{length} turns: {total:,} tokens in all, {latest:,} in the latest run")

        for size in (10, 20_000):
            client = service.new_workspace()
            items = [{"id": f"c{n}", "statement": sentence(10_000 + n)} for n in range(size)]
            for start in range(0, size, 5_000):
                client.mutate("curriculumSave", propositions=items[start : start + 5_000])
            model.requests.clear()
            tokens_to_extract(client, 1_000)
            longest = max(len(each.system + each.user) for each in model.requests)
            print(
                f"1,000 turns into {size:,} propositions: {len(model.requests)} calls,"
                f" the longest prompt {longest:,} characters"
            )
