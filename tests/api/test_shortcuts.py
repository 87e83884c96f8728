"""The faster way of running a query answers exactly as the standard one does."""

import random

import pytest

from epigraph.api import operations
from epigraph.api.executor import CountingExecutor
from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.core.paging import encode_cursor
from epigraph.db.database import Graph
from tests.knowledge.builders import edge, items, save

CURATED = ["a", "b", "c", "d", "e", "f", "é", "😀", "ｚ"]
TWO_LEVELS = """{ proposition(id: "ｚ") {
  id prerequisites { nodes { statement prerequisites { nodes { id } } } } } }"""
PAGE = "{ propositions(first: 3) { nodes { id prerequisites { nodes { id } } } } }"


@pytest.fixture
async def school(api):
    """A curriculum, with what Sam's and Kim's chats hung on it, and one absorbed proposition."""
    chance = random.Random(1)
    links = [
        edge(a, b) for n, a in enumerate(CURATED) for b in CURATED[:n] if chance.random() < 0.6
    ]
    listed = [
        each | {"aliases": [f"Call it {each['id']}"]} for each in items(*CURATED, "old", "top")
    ]
    await save(api, listed, links)
    await api.do("propositionUnify", id="old", intoId="b")
    for learner, source, target in (("sam", "f", "own"), ("kim", "own", "a"), ("kim", "top", "c")):
        said = f"The tutor of {learner} ties {source} to {target}."
        proposal = {
            "propositions": [{"id": "own", "statement": said, "kind": "truth", "evidence": [said]}],
            "links": [{"source": source, "type": "requires", "target": target, "evidence": [said]}],
        }
        chat = f"{learner}-{source}"
        content = [{"role": "assistant", "content": said}]
        await api.do("chatSave", id=chat, learnerId=learner, content=content, extract=False)
        run = await api.do("chatExtract", "run { linksAdded }", chatId=chat, proposal=proposal)
        assert run["run"]["linksAdded"] == 1
    return api


@pytest.fixture
def both_ways(monkeypatch):
    async def post(api, document):
        fast = await api.post(document)
        with monkeypatch.context() as patch:
            patch.setattr(operations, "ShortcutExecutor", CountingExecutor)
            standard = await api.post(document)
        # The very bytes, so the order of the keys too.
        assert (fast.status_code, fast.text) == (standard.status_code, standard.text), document
        return fast.json()

    return post


class Queries:
    """Mostly what the shortcut takes, and now and then something that it must leave alone."""

    def __init__(self, seed, ids):
        self.chance, self.ids = random.Random(seed), ids

    def document(self):
        if self.chance.random() < 0.5:
            id = self.pick(self.ids, ["old", "missing", " ", "\\u0000", "x" * 300])
            return f'{{ found: proposition(id: "{id}") {self.proposition(0)} }}'
        cursors = [encode_cursor((id,)) for id in self.ids]
        after = self.pick([*cursors, *[""] * 9], ["nonsense", encode_cursor((7,))])
        more = self.pick(["", "kind: null"], ["curated: false", "kind: TRUTH"])
        return f'{{ propositions(after: "{after}" {self.first()} {more}) {self.page(0)} }}'

    def proposition(self, depth):
        plain = ["id", "name", "statement", "kind", "state", "aliases", "curated", "retired"]
        fields = self.chance.sample([*plain, "__typename"], self.chance.randint(1, 4))
        fields.append(self.pick([""], ["again: id", "history { to }", "dependents { totalCount }"]))
        if self.chance.random() < (0.9, 0.6, 0.05, 0)[depth]:
            after = self.pick([""], [f'after: "{encode_cursor(("b",))}"'])
            fields.append(f"prerequisites({self.first()} {after}) {self.page(depth + 1)}")
        return self.selection(fields)

    def page(self, depth):
        extras = ["pageInfo { endCursor more: hasNextPage __typename }", "__typename", "totalCount"]
        fields = [each for each in extras if self.chance.random() < 0.25]
        fields.append(self.pick([f"nodes {self.proposition(depth)}"], ["edges { cursor }"]))
        return self.selection(fields)

    def selection(self, fields):
        self.chance.shuffle(fields)
        forms = ["{}"] * 8 + ["... {{ {} }}", "... @include(if: true) {{ {} }}"]
        forms.append("... @skip(if: true) {{ {} }}")
        return f"{{ {' '.join(self.chance.choice(forms).format(f) for f in fields if f)} }}"

    def first(self):
        return f"first: {self.pick([1, 2, 3, 20], [0, -1, 1001])}"

    def pick(self, usual, odd):
        return self.chance.choice(odd if self.chance.random() < 0.06 else usual)


async def all_ids(api):
    return [each["id"] for each in (await api.get("propositions", "nodes { id }"))["nodes"]]


@pytest.mark.parametrize("learner", [None, "sam", "kim"])
async def test_any_query_gets_the_same_bytes(school, both_ways, statements, learner):
    api = await school.with_key("LEARNER", learnerId=learner) if learner else school
    queries, shortened, refused = Queries(str(learner), await all_ids(school)), 0, 0
    for _ in range(100):
        document = queries.document()
        statements.clear()
        await api.post(document)
        shortened += statements == ["knowledge/load_trees"]
        refused += "errors" in await both_ways(api, document)
    assert shortened > 15
    assert refused > 2


async def test_the_limit_on_an_answer_is_the_same(school, api_with, both_ways):
    api = await api_with(max_built_objects=12)
    page = "{{ propositions(first: {}) {{ nodes {{ id statement aliases }} }} }}"
    refused = ["errors" in await both_ways(api, page.format(first)) for first in range(9, 14)]
    assert refused == [False, False, False, True, True]
    await save(school, [{"id": "0", "statement": "Long.", "aliases": list(map(str, range(20)))}])
    api = await api_with(max_built_objects=1)
    assert "errors" in await both_ways(api, '{ proposition(id: "0") { aliases } }')


async def test_lists_of_scalars_and_nulls_are_the_same(school, both_ways):
    at = "2026-03-02T16:00:00Z"
    attempt = {"id": "1", "learnerId": "sam", "propositionIds": ["c"], "score": 1, "at": at}
    await school.do("attemptsRecord", attempts=[attempt])
    await school.do("cohortSave", id="all", learnerIds=["sam", "kim"])
    answer = await both_ways(
        school,
        f"""{{ event(id: "1") {{ id kind at score questionId retracted }} cohort(id: "all") {{
          heatMap(propositionIds: ["a", "c"], asOf: "{at}") {{
            nodes {{ levels met mastery }} }} }} }}""",
    )
    assert answer["data"]["cohort"]["heatMap"]["nodes"][1]["levels"] == ["UNSEEN", "PRACTISING"]


async def test_an_outage_is_the_same_and_is_met_once(api, both_ways, monkeypatch):
    asked, execute = [], Graph._execute

    async def away(self, name, parameters):
        if self.workspace != api.workspace:
            return await execute(self, name, parameters)
        asked.append(name)
        raise EpigraphError(ErrorCode.UNAVAILABLE, "Neo4j cannot be reached.")

    monkeypatch.setattr(Graph, "_execute", away)
    for document in (TWO_LEVELS, PAGE):
        assert "errors" in await both_ways(api, document)
    assert len(asked) == 4


async def test_nested_prerequisites_take_one_statement(school, statements):
    for document in (TWO_LEVELS, PAGE):
        statements.clear()
        await school.query(document)
        assert statements == ["knowledge/load_trees"]
