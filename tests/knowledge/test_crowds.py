"""A proposition with thousands of quotes, whose pages are found another way."""

from tests.knowledge.builders import items, save

PAGE = """query ($learner: ID, $after: String) { proposition(id: "hub") {
  evidence(learnerId: $learner, first: 2, after: $after) {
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
