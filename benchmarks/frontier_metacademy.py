"""Frontiers against networkx on Metacademy, and a lattice of diamonds against a chain.

python -m benchmarks.frontier_metacademy FOLDER
"""

import argparse
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import networkx

from benchmarks.harness import Client, Service, hardware, latency, serving, timed
from benchmarks.metacademy import read_graph, save_graph
from tests.support import oracle

FRONTIER = """query($learner: ID!, $goals: [ID!]) { learner(id: $learner) {
    frontier(goalIds: $goals, first: 1000) { nodes { proposition { id } } } } }"""
START = datetime(2026, 1, 1, tzinfo=UTC)


def frontier(api: Client, learner: str, goals: list[str] | None) -> list[str]:
    nodes = api.query(FRONTIER, learner=learner, goals=goals)["learner"]["frontier"]["nodes"]
    return [each["proposition"]["id"] for each in nodes]


def compare(api: Client, graph: networkx.DiGraph, histories: int) -> int:
    """The number of frontiers that differ, in content or in order."""
    save_graph(api, graph)
    rng, different = random.Random(0), 0
    for learner in map(str, range(histories)):
        history = oracle.random_history(graph, rng)
        answers = [(id, score) for id in history for score in history[id]]
        attempts = [
            {"id": f"{learner}-{n}", "learnerId": learner, "propositionIds": [id], "score": score}
            | {"at": (START + timedelta(minutes=n)).isoformat()}
            for n, (id, score) in enumerate(answers)
        ]
        api.mutate("attemptsRecord", attempts=rng.sample(attempts, len(attempts)))
        for goals in (None, rng.sample(sorted(graph), rng.randint(1, 3))):
            different += frontier(api, learner, goals) != oracle.frontier(graph, history, goals)
    return different


def time_shapes(service: Service) -> None:
    lattice = [(f"{n}{a}", f"{n - 1}{b}") for n in range(1, 41) for a in "lr" for b in "lr"]
    chain = [(f"{n}l", f"{n - 1}l") for n in range(1, 81)]
    shapes = {"lattice": (lattice, "40l"), "chain": (chain, "80l")}
    clients = {name: service.new_workspace() for name in shapes}
    seconds: dict[str, list[float]] = {name: [] for name in shapes}
    for name, (edges, _) in shapes.items():
        save_graph(clients[name], networkx.DiGraph(edges))
        clients[name].mutate("cohortSave", id="class", learnerIds=["sam"])
    for _ in range(200):
        for name, (_, goal) in shapes.items():
            with timed(seconds[name]):
                frontier(clients[name], "sam", [goal])
    for name in shapes:
        print(f"{name}: {latency(seconds[name][50:])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--histories", type=int, default=300)
    arguments = parser.parse_args()
    metacademy = read_graph(arguments.folder)
    with serving() as running:
        wrong = compare(running.new_workspace(), metacademy, arguments.histories)
        print(f"{metacademy}: {wrong} of {2 * arguments.histories} frontiers differ")
        time_shapes(running)
    print(hardware())
    raise SystemExit(bool(wrong))
