"""Unifications can be undone in any order, and leave nothing behind."""

from hypothesis import given
from hypothesis import strategies as st

from epigraph.curation.regrouping import Grouping, Tie, regroup
from epigraph.knowledge.model import Link, LinkStatus, LinkType

IDS = list("abcdef")
HOLDERS = st.sets(st.sampled_from("xyz"), min_size=1)


@st.composite
def groupings(draw):
    ends = st.permutations(IDS).map(lambda ids: tuple(ids[:2]))
    grouping = Grouping()
    for source, target in sorted(draw(st.sets(ends, max_size=10))):
        status = draw(st.sampled_from(LinkStatus))
        curated = status is not LinkStatus.OVERRULED and draw(st.booleans())
        link = Link.between(source, LinkType.SUPPORTS, target, curated=curated)
        grouping.links.append(link.model_copy(update={"status": status}))
    for id in IDS + [link.id for link in grouping.links]:
        for holder in sorted(draw(HOLDERS)):
            grouping.ties.add(Tie(holder, "GAVE", id, (("planned", draw(st.booleans())),)))
    return grouping


def lineages(parents):
    found = {id: [id] for id in IDS}
    for lineage in found.values():
        while lineage[-1] in parents:
            lineage.append(parents[lineage[-1]])
    return found


@given(groupings(), st.data())
def test_undoing_in_any_order_gives_back_what_was_there(start, data):
    grouping, parents = start, {}
    for _ in range(data.draw(st.integers(1, len(IDS) - 1))):
        id, into, *_ = data.draw(st.permutations([id for id in IDS if id not in parents]))
        before = lineages(parents)
        parents[id] = into
        grouping = regroup(grouping, before, lineages(parents))
        assert not parents.keys() & {tie.node_id for tie in grouping.ties}
        assert not parents.keys() & {
            e for link in grouping.links for e in (link.source, link.target)
        }
    for id in data.draw(st.permutations(sorted(parents))):
        before = lineages(parents)
        del parents[id]
        grouping = regroup(grouping, before, lineages(parents))
    assert (set(grouping.links), grouping.ties) == (set(start.links), start.ties)
    assert (grouping.former_links, grouping.former_ties) == ([], set())
