import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from epigraph.core.errors import EpigraphError
from epigraph.knowledge.model import EpistemicState
from epigraph.knowledge.precedence import Requirements, overrule
from epigraph.knowledge.states import Trigger, state_after

IDS = list("abcdefg")


def acyclic(edges):
    return nx.is_directed_acyclic_graph(nx.DiGraph(list(edges)))


@st.composite
def dags(draw):
    order = draw(st.permutations(IDS))
    forward = [(a, b) for n, a in enumerate(order) for b in order[n + 1 :]]
    return draw(st.lists(st.sampled_from(forward), unique=True))


@given(dags(), dags(), st.integers(0, 4))
def test_overruling_leaves_no_cycle_and_takes_no_link_needlessly(new, old, curated_count):
    stored = Requirements(old[:curated_count], dict.fromkeys(old[curated_count:], 1))
    incoming = dict.fromkeys(new, ("links",))
    if not acyclic(new + stored.curated):
        with pytest.raises(EpigraphError, match="cycle"):
            overrule(incoming, stored)
        return
    gone = {(link.source, link.target) for link in overrule(incoming, stored)}
    left = {*new, *old} - gone
    assert gone <= stored.extracted.keys() - incoming.keys()
    assert acyclic(left)
    assert not any(acyclic({*left, edge}) for edge in gone)


def test_only_a_curator_leads_out_of_contradicted():
    contradicted = EpistemicState.CONTRADICTED
    ways_out = [each for each in Trigger if state_after(contradicted, each) is not contradicted]
    assert ways_out == [Trigger.APPROVED, Trigger.UNIFICATION_UNDONE]
