"""Unifying briefly, and looking at the outcome."""

from epigraph.curation.integrity import find_faults
from tests.support.findings import ids_by_statement, teach


async def unify(api, id, into):
    found = await api.do("propositionUnify", "proposition { id state curated }", id=id, intoId=into)
    return found["proposition"]


async def undo(api, id):
    return (await api.do("propositionUnifyUndo", "proposition { id state }", id=id))["proposition"]


async def taught(api, *statements, **more):
    """The ids of what a tutor said, in order."""
    ids = ids_by_statement(await teach(api, *statements, **more))
    return [ids[each] for each in statements]


async def links(api, id, status="ACTIVE"):
    selection = f"links(status: {status}) {{ nodes {{ source {{ id }} type target {{ id }} }} }}"
    found = (await api.get("proposition", selection, id=id))["links"]["nodes"]
    return sorted(f"{each['source']['id']} {each['type']} {each['target']['id']}" for each in found)


async def quotes(api, id):
    found = await api.get("proposition", "evidence { nodes { text } }", id=id)
    return sorted(each["text"] for each in found["evidence"]["nodes"])


async def content(stored):
    """Every node and relationship, but for what only ever grows: histories and revisions."""
    rows = await stored.run(
        "MATCH (n:Proposition|Absorbed|Link|FormerLink|Wording|Quote|Event|Chat|Learner"
        "|ExtractionRun {workspace: $workspace}) WHERE n.id IS NOT NULL"
        " RETURN [n.id, COLLECT { UNWIND labels(n) AS label RETURN label ORDER BY label },"
        " n {.*, revision: 0}, COLLECT { MATCH (n)-[r]->(m) WHERE NOT m:Transition"
        " RETURN [type(r), m.id, properties(r)] ORDER BY type(r), m.id, r.nodeId }]"
    )
    return {id: rest for id, *rest in rows}


async def assert_sound(graph):
    assert await find_faults(graph) == []
