"""Checking a draft. Pure."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from epigraph.core.errors import Drop, EpigraphError, ErrorCode, Problem
from epigraph.core.graphs import find_cycle, successors
from epigraph.core.limits import check_id, check_storable
from epigraph.core.tables import shown
from epigraph.knowledge.model import LinkType
from epigraph.knowledge.verify import check_wording, item_problems
from epigraph.settings import Settings
from epigraph.transfer.curricula.model import Draft, DraftLink

_MOST_PROBLEMS = 20


def check_draft(draft: Draft, settings: Settings) -> None:
    """Refuses what is wrong whatever is stored."""
    if not draft.items:
        message = "The file lists nothing to learn, so nothing was imported or retired."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, rule="empty-curriculum")
    if problems := list(islice(item_problems(draft.items, settings), _MOST_PROBLEMS)):
        raise EpigraphError.of(located(each, draft.places) for each in problems)
    check_storable(draft.title or "", ())
    for topic in draft.topics.values():
        what = f"The topic {shown(topic.id)}"
        check_wording(topic.id, what, settings.max_statement_length, ())
        check_id(topic.id, settings.max_id_length, ())
        for text in filter(None, (topic.name, topic.description)):
            check_wording(text, what, settings.max_statement_length, ())

    nesting = successors((id, parent) for id, nested, parent in draft.memberships if nested)
    if cycle := find_cycle(nesting):
        message = f"Topics lie under each other in a cycle: {' → '.join(cycle)}. Remove one parent."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, rule="cycle")
    ids = {item.id for item in draft.items}
    places = {
        (link.source, link.target): link.place
        for link in draft.links
        if link.type is LinkType.REQUIRES and link.source in ids
    }
    if cycle := find_cycle(successors(places)):
        message = (
            f"{places[cycle[0], cycle[1]]}: REQUIRES would form a cycle: {' → '.join(cycle)}."
            " Remove one of these prerequisites."
        )
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, rule="cycle")


def located(problem: Problem, places: Sequence[str]) -> Problem:
    """A problem about the nth item or link, told by its place in the file."""
    if not problem.path:
        return problem
    message = f"{places[int(problem.path[1])]}: {problem.message}"
    return problem.model_copy(update={"message": message, "path": None})


def sort_links(
    draft: Draft, known: Collection[str], survivors: Mapping[str, str]
) -> tuple[list[DraftLink], list[Drop]]:
    """The links that join two known propositions, each once, and a drop for every other."""
    kept: dict[tuple[str, ...], DraftLink] = {}
    drops: dict[str, Drop] = {}
    for link in draft.links:
        absent = next((id for id in (link.source, link.target) if id not in known), None)
        source, target = (survivors.get(id, id) for id in (link.source, link.target))
        if absent in draft.topics:
            rule, cause = "topic-link", f"{shown(absent)} is a topic, and links join propositions"
        elif absent is not None:
            rule, cause = "unknown-end", f"there is no item {shown(absent)}"
        elif link.source == link.target:
            rule, cause = "self-link", "it ends where it starts"
        elif source == target:
            rule, cause = "unified", "its two ends have been unified"
        else:
            kept.setdefault(
                (source, link.type, target), link._replace(source=source, target=target)
            )
            continue
        drops.setdefault(link.ref, Drop(ref=link.ref, rule=rule, reason=f"{link.place}: {cause}."))
    return list(kept.values()), list(drops.values())
