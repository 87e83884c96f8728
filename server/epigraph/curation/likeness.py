"""Finding statements that use nearly the same words, without comparing every pair. Pure."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from epigraph.core.text.sameness import difference
from epigraph.core.text.terms import query_terms

_LEAST_SHARE = 0.7
"""Of the terms in either statement, how many must be in both."""
_MOST_COMPARED = 50
"""With how many earlier statements one is compared for each of its rarest terms."""


def alike_pairs(
    statements: Mapping[str, str], curated: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Two curated ones are never paired: whoever wrote both meant two things."""
    terms = {id: frozenset(query_terms(text)) for id, text in statements.items()}
    frequency = Counter(term for each in terms.values() for term in each)
    holding: defaultdict[str, list[str]] = defaultdict(list)
    for id in sorted(terms, key=lambda id: (id not in curated, id)):
        own = terms[id]
        # Two sets that overlap this much must share one of the rarest few terms of each.
        few = len(own) - math.ceil(_LEAST_SHARE * len(own) - 1e-9) + 1
        rarest = sorted(own, key=lambda term: (frequency[term], term))[:few]
        others = {other for term in rarest for other in holding[term][:_MOST_COMPARED]}
        for other in () if id in curated else sorted(others):
            shared = len(own & terms[other]) / len(own | terms[other])
            if shared >= _LEAST_SHARE and not difference(statements[id], statements[other]):
                yield other, id
        for term in rarest:
            holding[term].append(id)
