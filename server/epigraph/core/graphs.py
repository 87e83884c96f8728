"""Algorithms on directed graphs, given as each node's successors. None of them recurses."""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

Successors = Mapping[str, Iterable[str]]


def successors(edges: Iterable[tuple[str, str]]) -> defaultdict[str, list[str]]:
    found: defaultdict[str, list[str]] = defaultdict(list)
    for source, target in edges:
        found[source].append(target)
    return found


def reachable(
    graph: Successors, starts: Iterable[str], through: Callable[[str], bool] = lambda _: True
) -> set[str]:
    """The starts, and all that they lead to by way of nodes that pass `through`."""
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        for node in graph.get(waiting.pop(), ()):
            if node not in seen and through(node):
                seen.add(node)
                waiting.append(node)
    return seen


def shortest_path(graph: Successors, start: str, end: str) -> list[str] | None:
    came_from = {start: start}
    waiting = deque([start])
    while waiting and end not in came_from:
        node = waiting.popleft()
        for following in graph.get(node, ()):
            if following not in came_from:
                came_from[following] = node
                waiting.append(following)
    if end not in came_from:
        return None
    path = [end]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]


def find_cycle(graph: Successors) -> list[str] | None:
    """One cycle, along its edges and with its first node repeated at the end."""
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return None


def peel(size: int, edges: Iterable[tuple[int, int]]) -> "array[int]":
    """The nodes below `size`, each after all that it leads to and otherwise in rising order.

    Those that lead to a cycle are left out. It holds machine integers only, so millions fit.
    """
    waiting_for, latest_edge = array("i", [0]) * size, array("i", [-1]) * size
    # The edges into one node are chained, from its latest back to its first.
    sources, earlier_edge = array("i"), array("i")
    for source, target in edges:
        waiting_for[source] += 1
        earlier_edge.append(latest_edge[target])
        latest_edge[target] = len(sources)
        sources.append(source)
    order = array("i")
    for node in range(size):
        ready = [] if waiting_for[node] else [node]
        while ready:
            order.append(ready.pop())
            edge = latest_edge[order[-1]]
            while edge >= 0:
                source, edge = sources[edge], earlier_edge[edge]
                waiting_for[source] -= 1
                if not waiting_for[source] and source < node:
                    ready.append(source)
    return order
