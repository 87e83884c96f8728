from itertools import pairwise

import networkx
from hypothesis import given
from hypothesis import strategies as st

from epigraph.core.graphs import find_cycle, reachable, shortest_path, successors

NODES = st.sampled_from("abcdefg")
EDGES = st.lists(st.tuples(NODES, NODES), max_size=12)


@given(EDGES)
def test_a_cycle_is_found_exactly_when_there_is_one(edges):
    cycle = find_cycle(successors(edges))
    assert (cycle is None) == networkx.is_directed_acyclic_graph(networkx.DiGraph(edges))
    assert cycle is None or (cycle[0] == cycle[-1] and set(pairwise(cycle)) <= set(edges))


@given(EDGES)
def test_paths_and_reach_agree_with_networkx(edges):
    graph = networkx.DiGraph(edges)
    graph.add_nodes_from("ab")
    distances = networkx.single_source_shortest_path_length(graph, "a")
    path = shortest_path(successors(edges), "a", "b")
    assert reachable(successors(edges), "a") == set(distances)
    assert (path and len(path) - 1) == distances.get("b")
