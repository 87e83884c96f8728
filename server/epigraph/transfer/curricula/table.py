"""A curriculum from a table with a row for each item. Pure."""

import re
from collections.abc import Collection

from epigraph.core.errors import Drop
from epigraph.core.tables import Column, Row, Table, shown, spelling_key
from epigraph.core.text.sentences import caption
from epigraph.knowledge.model import CurriculumItem, LinkType, PropositionKind
from epigraph.knowledge.topics import Membership, Topic
from epigraph.transfer.columns import choose_headers, refuse_failed_formulas
from epigraph.transfer.curricula.model import Draft, DraftLink, Reading

_SYNONYMS = {
    "id": "identifier, code, key, proposition id, skill id, concept id, item id, standard id,"
    " objective id, skill code, standard code, ref, reference, slug",
    "statement": "full statement, description, text, proposition, claim, definition, objective,"
    " learning objective, outcome, learning outcome, standard, skill, concept",
    "name": "title, label, short name, caption, skill name, concept name",
    "kind": "type",
    "aliases": "alias, synonyms, also known as, aka, other names",
    "prerequisites": "prerequisite, prerequisite(s), prerequisite ids, prereqs, prereq, prereq ids,"
    " requires, depends on, dependencies, needs",
    "corrects": "breaks, refutes",
    "topic": "topics, unit, strand, domain, chapter, module, section, category",
    "parent": "parent id, child of, is child of",
}
_LINK_COLUMNS = {"prerequisites": LinkType.REQUIRES, "corrects": LinkType.BREAKS}
_TRUTHS = ("", "truth", "true", "fact", "concept", "skill", "standard", "objective", "proposition")
_KINDS = dict.fromkeys(_TRUTHS, PropositionKind.TRUTH) | dict.fromkeys(
    ("misconception", "false", "mistake", "error", "myth"), PropositionKind.MISCONCEPTION
)
_NOTHING = {"-", "–", "—", "none", "n/a", "null"}


def curriculum_columns(reading: Reading) -> list[Column]:
    columns = [
        Column(name, tuple(synonyms.split(", ")), required=name in ("id", "statement"))
        for name, synonyms in _SYNONYMS.items()
    ]
    return choose_headers(columns, reading.headers, reading.column_option)


def read_curriculum_table(table: Table, reading: Reading) -> Draft:
    rows = list(table.rows)
    ids = {row["id"] for row in rows}
    parents = {id for row in rows for id in _ids(row["parent"], ids)}
    headings = (parents & ids) | {row["id"] for row in rows if spelling_key(row["kind"]) == "topic"}
    draft = Draft(headers=table.headers, unread=list(table.unread))
    draft.states_links = any(column in table.headers for column in _LINK_COLUMNS)
    for position, row in enumerate(rows):
        id, place = row["id"], f"Row {row.number}"
        refuse_failed_formulas(row)
        _require(row, "id", table, reading)
        if id in headings:
            name = row["name"] or caption(row["statement"] or id)
            draft.topics[id] = Topic(id=id, name=name, description=row["statement"] or None)
        else:
            _require(row, "statement", table, reading)
            draft.items.append(_item(row, reading))
            draft.places.append(place)
        for column, type in _LINK_COLUMNS.items():
            draft.links += [DraftLink(id, type, end, place) for end in _ids(row[column], ids)]
        topic_ids = _phrases(row["topic"])
        for topic_id in topic_ids:
            if topic_id not in draft.topics:
                draft.topics[topic_id] = Topic(id=topic_id, name=caption(topic_id))
        for parent in _ids(row["parent"], ids):
            if parent in ids:
                topic_ids.append(parent)
            else:
                reason = f"{place}: no row has the id {shown(parent)}."
                draft.drops.append(
                    Drop(ref=f"{id} IN_TOPIC {parent}", rule="unknown-end", reason=reason)
                )
        for topic_id in topic_ids:
            draft.memberships.setdefault(Membership(id, id in headings, topic_id), position)
    return draft


def _require(row: Row, column: str, table: Table, reading: Reading) -> None:
    if not row[column]:
        cause = (
            f"its {column} is blank (column {shown(table.headers[column])}). Fill it in, or name"
            f" another column with {reading.column_option.format(column)}."
        )
        raise row.error(cause, "blank")


def _item(row: Row, reading: Reading) -> CurriculumItem:
    """A column that is absent leaves what is stored alone, and an empty cell clears it."""
    kind = _KINDS.get(spelling_key(row["kind"]))
    if kind is None:
        cause = (
            f"the kind {shown(row['kind'])} is not truth, misconception or topic. If that column"
            f" means something else, give {reading.column_option.format('kind')} another header,"
            ' or "" for none.'
        )
        raise row.error(cause, "unknown-kind")
    return CurriculumItem(
        id=row["id"],
        statement=row["statement"],
        name=(row["name"] or caption(row["statement"])) if "name" in row.cells else None,
        kind=kind if "kind" in row.cells else None,
        aliases=_phrases(row["aliases"]) if "aliases" in row.cells else None,
    )


def _ids(cell: str, known: Collection[str]) -> list[str]:
    """An id of the file is kept whole, even if it holds a comma."""
    if cell in known:
        return [cell] if cell else []
    pieces = [
        part.strip()
        for piece in re.split(r"[;|\n]", cell)
        for part in ([piece] if piece.strip() in known else piece.split(","))
    ]
    return [id for id in pieces if id and (id in known or id.lower() not in _NOTHING)]


def _phrases(cell: str) -> list[str]:
    """Commas belong to the words."""
    pieces = (piece.strip() for piece in re.split(r"[;|\n]", cell))
    return [piece for piece in pieces if piece and piece.lower() not in _NOTHING]
