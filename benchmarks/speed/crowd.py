"""A proposition with 100,000 quotes and as many dependents, beside one with twenty of each."""

from benchmarks.speed.bench import Bench
from benchmarks.speed.figures import print_row
from benchmarks.speed.learning import in_turn
from benchmarks.speed.wire import Request

# Written directly, since extracting so many would take an hour. Sam said five of them.
ADD_CROWD = """
MATCH (p:Proposition {workspace: $workspace, id: $id})
UNWIND range(1, $size) AS n
CALL (p, n) {
  MATCH (chat:Chat {workspace: $workspace, id: CASE WHEN n <= 5 THEN 'sam' ELSE 'others' END})
  CREATE (chat)-[:HOLDS]->(:Quote {workspace: $workspace, id: $id + n, text: 'Words ' + n,
    byLearner: false, at: datetime({epochMillis: n})})
    -[:BACKS {workspace: $workspace, backed: $id, millis: n}]->(p)
  CREATE (p)<-[:REQUIRES {workspace: $workspace, id: $id + n, curated: true}]-(:Proposition {
    workspace: $workspace, id: $id + n, name: 'Later', statement: 'Later idea ' + n,
    kind: 'TRUTH', state: 'VERIFIED', curated: true})
} IN TRANSACTIONS OF 10000 ROWS"""

SIZES = {"crowded": 100_000, "quiet": 20}
READS = {
    "A proposition with 100,000 quotes and dependents": "statement prerequisites { totalCount }",
    "… one learner's quotes": 'evidence(learnerId: "sam") { nodes { text } }',
    "… a page of everyone's quotes": "evidence { nodes { text } }",
    "… a page of its dependents": "dependents { nodes { id } }",
}


def crowded_proposition(bench: Bench) -> None:
    api = bench.service.new_workspace()
    items = [{"id": id, "statement": f"The {id} idea holds."} for id in SIZES]
    api.mutate("curriculumSave", propositions=items)
    for id in ("sam", "others"):
        api.mutate("chatSave", id=id, learnerId=id, content="Tutor: Hello.", extract=False)
    for id, size in SIZES.items():
        bench.raw(ADD_CROWD, workspace=api.workspace, id=id, size=size)
    for work, selection in READS.items():
        document = f"query ($id: ID!) {{ proposition(id: $id) {{ {selection} }} }}"
        times = in_turn({id: [Request.of(api, document, id=id)] for id in SIZES}, 15, warm_up=10)
        print_row(work, times["crowded"], "With 20", times["quiet"], time=1.5)
