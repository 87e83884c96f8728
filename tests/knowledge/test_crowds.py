"""A proposition with thousands of quotes, whose pages are found another way."""

from epigraph.curation.integrity import find_faults
from tests.knowledge.builders import items, save
from tests.support.findings import ids_by_statement, teach

PAGE = """query ($learner: ID, $chat: ID, $after: String) { proposition(id: "hub") {
  evidence(learnerId: $learner, chatId: $chat, first: 2, after: $after) {
    nodes { text } totalCount pageInfo { endCursor } } } }"""


async def test_a_crowded_proposition_pages_for_everyone_and_for_one_learner(api, stored):
    await save(api, items("hub", "b"))
    for learner in ("sam", "kim"):
        await api.do("chatSave", id=learner, learnerId=learner, content="Tutor: Hi", extract=False)
    await stored.run(
        """UNWIND range(0, 2100) AS n
        MATCH (chat:Chat {workspace: $workspace, id: CASE n % 700 WHEN 1 THEN 'sam' ELSE 'kim' END})
        MATCH (p:Proposition {workspace: $workspace, id: CASE n WHEN 701 THEN 'b' ELSE 'hub' END})
        CREATE (chat)-[:HOLDS]->(:Quote {workspace: $workspace, id: 'q' + n, text: toString(n),
          byLearner: false, at: datetime({epochMillis: 10000 - n})})
          -[:BACKS {workspace: $workspace, backed: p.id, millis: 10000 - n}]->(p)"""
    )

    async def page(client, **variables):
        found = (await client.query(PAGE, **variables))["proposition"]["evidence"]
        texts = [each["text"] for each in found["nodes"]]
        return texts, found["totalCount"], found["pageInfo"]["endCursor"]

    texts, total, cursor = await page(api)
    assert (texts, total) == (["2100", "2099"], 2100)
    assert (await page(api, after=cursor))[0] == ["2098", "2097"]
    sam = await api.with_key("LEARNER", learnerId="sam")
    assert (await page(api, learner="sam"))[:2] == (await page(sam))[:2] == (["1401", "1"], 2)
    assert (await page(sam, learner="kim"))[:2] == ([], 0)
    assert (await page(api, chat="sam"))[:2] == (["1401", "1"], 2)
    assert (await page(sam, chat="kim"))[:2] == ([], 0)
    assert (await page(api, chat="kim", learner="kim"))[:2] == (["2100", "2099"], 2098)


async def test_quotes_keep_their_order_through_unifying_and_parting(api, graph, stored):
    async def texts(id):
        found = await api.get("proposition", "evidence { nodes { text } }", id=id)
        return [each["text"] for each in found["evidence"]["nodes"]]

    said = ["Halves are equal parts.", "Thirds are smaller pieces."]
    first, second = map(ids_by_statement(await teach(api, *said)).get, said)
    await api.do("propositionUnify", id=first, intoId=second)
    assert (await texts(second), await find_faults(graph)) == (said, [])
    await api.do("propositionUnifyUndo", id=first)
    assert [*await texts(first), *await texts(second)] == said
    assert await find_faults(graph) == []

    await stored.run("MATCH (:Quote {workspace: $workspace})-[b:BACKS]->() SET b.millis = 0")
    assert ["misfiled" in each for each in await find_faults(graph)] == [True, True]
