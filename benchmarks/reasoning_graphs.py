"""Proof trees of EntailmentBank (Dalvi et al.) as reasoning graphs, and plans on Metacademy.

python -m benchmarks.reasoning_graphs DATA    # holds entailmentbank/ and metacademy/
"""

import argparse
import copy
import gzip
import json
import random
from collections import Counter
from pathlib import Path
from typing import Any

import networkx

from benchmarks.harness import Client, hardware, latency, serving, timed
from benchmarks.metacademy import read_graph, save_graph

GRAPH = """graph { nodes { localId index type label detail breaks proposition { id } }
    links { source { localId } type target { localId } } }"""
COUNT = "{ reasoningGraphs(first: 0) { totalCount } }"


def as_proposal(number: int, tree: dict[str, Any]) -> dict[str, Any]:
    """A proof runs from premises to conclusion, the reverse of `requires`."""
    nodes = [
        {"id": id, "type": "proposition", "label": text, "ref": f"{number}-{id}"}
        for id, text in tree["meta"]["triples"].items()
    ]
    links = []
    for step in filter(str.strip, tree["proof"].split(";")):
        premises, _, result = step.partition("->")
        id, _, text = map(str.strip, result.partition(":"))
        node = {"id": id, "type": "reasoning", "label": text, "detail": text}
        if id == "hypothesis":
            node |= dict.fromkeys(("label", "detail"), tree["hypothesis"])
            node |= {"type": "conclusion", "breaks": "One of its premises proves false."}
        nodes.append(node)
        named = dict.fromkeys(map(str.strip, premises.split("&")))
        links += [{"source": id, "type": "requires", "target": each} for each in named]
    indexed = [node | {"index": index} for index, node in enumerate(nodes)]
    return {"summary": tree["hypothesis"], "nodes": indexed, "links": links}


def read_back(graph: dict[str, Any], summary: str) -> dict[str, Any]:
    def node(each: dict[str, Any]) -> dict[str, Any]:
        kept = {key: each[key] for key in ("label", "detail", "breaks") if each[key]}
        ref = {"ref": each["proposition"]["id"]} if each["proposition"] else {}
        named = {"id": each["localId"], "index": each["index"], "type": each["type"].lower()}
        return named | kept | ref

    links = [
        {end: each[end]["localId"] for end in ("source", "target")} | {"type": each["type"].lower()}
        for each in graph["links"]
    ]
    return {"summary": summary, "nodes": list(map(node, graph["nodes"])), "links": links}


def corruptions(sound: dict[str, Any], rng: random.Random) -> dict[str, dict[str, Any]]:
    """By the rule that each must break."""
    rules = ("unknown-ref", "requires-later", "second-conclusion", "conclusion-not-last")
    broken = {rule: copy.deepcopy(sound) for rule in rules}
    cited = [each for each in broken["unknown-ref"]["nodes"] if "ref" in each]
    rng.choice(cited)["ref"] = "nowhere"
    link = rng.choice(sound["links"])
    broken["requires-later"]["links"].append(
        link | {"source": link["target"], "target": link["source"]}
    )
    last = sound["nodes"][-1]
    broken["second-conclusion"]["nodes"].append(last | {"id": "twin", "index": last["index"] + 1})
    nodes = broken["conclusion-not-last"]["nodes"]
    other = rng.choice(nodes[:-1])
    nodes[-1]["index"], other["index"] = other["index"], last["index"]
    return broken


def prove(api: Client, folder: Path) -> bool:
    with gzip.open(folder / "task_1_dev.jsonl.gz", "rt", encoding="utf-8") as lines:
        trees = list(map(json.loads, lines))
    rng, counts, seconds = random.Random(0), Counter[str](), []
    for number, tree in enumerate(trees):
        facts = tree["meta"]["triples"].items()
        items = [{"id": f"{number}-{id}", "statement": text} for id, text in facts]
        api.mutate("curriculumSave", propositions=items)
        sound, asked = as_proposal(number, tree), {"direction": tree["question"]}
        with timed(seconds):
            made = api.mutate("reasoningGraphGenerate", GRAPH, proposal=sound, **asked)
        counts["read back whole"] += read_back(made["graph"], sound["summary"]) == sound
        for rule, broken in corruptions(sound, rng).items():
            errors = api.attempt("reasoningGraphGenerate", proposal=broken, **asked)["errors"]
            counts[f"rejected for {rule}"] += rule in [each["rule"] for each in errors]
    counts["stored in all"] = api.query(COUNT)["reasoningGraphs"]["totalCount"]
    print(f"Of {len(trees)} proof trees: {dict(counts)}; {latency(seconds)}")
    return set(counts.values()) == {len(trees)}


def plan(api: Client, graph: networkx.DiGraph) -> bool:
    save_graph(api, graph)
    sound, seconds = 0, []
    for goal in graph:
        with timed(seconds):
            made = api.mutate(
                "coordinationPlanGenerate", "graph { arcs { propositions { id } } }", goalIds=[goal]
            )
        order = [each["id"] for arc in made["graph"]["arcs"] for each in arc["propositions"]]
        sound += sorted(order) == sorted({goal, *networkx.descendants(graph, goal)}) and all(
            order.index(b) < order.index(a) for a, b in graph.edges(order)
        )
    print(f"Plans that are complete and in order: {sound} of {len(graph)}; {latency(seconds)}")
    return sound == len(graph)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with serving() as service:
        proved = prove(service.new_workspace(), data / "entailmentbank")
        planned = plan(service.new_workspace(), read_graph(data / "metacademy"))
    print(hardware())
    raise SystemExit(not (proved and planned))
