import pytest

from epigraph.curation.integrity import find_faults
from tests.support.findings import teach

A_TO_B = "MATCH (a:Proposition {workspace: $workspace})-[r:REQUIRES]->(b) "


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (A_TO_B + "CREATE (b)-[:REQUIRES]->(a)", "A cycle"),
        (A_TO_B + "DELETE r", "recorded but missing"),
        (A_TO_B + "SET r.curated = true", "differs from its record"),
        (A_TO_B + "SET b.workspace = $workspace + '-other'", "outside the workspace"),
        (A_TO_B + "SET a.state = 'VERIFIED'", "not the end of its history"),
        ("MATCH (q:Quote {workspace: $workspace}) SET q.start = q.start + 1", "slice back"),
        ("MATCH (l:Learner {workspace: $workspace}) DETACH DELETE l", "lost what it belongs to"),
    ],
)
async def test_each_kind_of_damage_is_found(api, graph, stored, damage, fault):
    await teach(api, "Ice floats.", "Ice is light.", links=[(0, "requires", 1)])
    await stored.run(damage)
    assert fault in " ".join(await find_faults(graph))
