"""Attempts and heat maps beside the raw driver, and a tutor's reads beside the lightest query."""

import itertools
from functools import partial

from benchmarks.harness import Client
from benchmarks.speed import workload
from benchmarks.speed.bench import MIDDLE, Bench
from benchmarks.speed.figures import Sample, interleave, milliseconds, print_row
from benchmarks.speed.schools import CLASS, STUDIED, one_course
from benchmarks.speed.wire import Request

RECORD = """mutation ($attempts: [AttemptInput!]!) {
  attemptsRecord(attempts: $attempts) { addedCount errors { message } } }"""
HEAT_MAP = """query ($ids: [ID!]!) { cohort(id: "class") {
  heatMap(propositionIds: $ids) { nodes { learner { id } levels met mastery } } } }"""
ONE_NODE = "query ($id: ID!) { learner(id: $id) { id name } }"
CONTEXT = "query ($id: ID!) { learner(id: $id) { context } }"
FRONTIER = """query ($id: ID!, $goals: [ID!]) { learner(id: $id) {
  frontier(goalIds: $goals) { nodes { level proposition { id statement } } } } }"""

# The least that keeps a resend harmless, the event's two links, and a running summary.
RAW_RECORD = """
UNWIND $attempts AS row
MATCH (l:Learner {workspace: $workspace, id: row.learnerId})
MATCH (p:Proposition {workspace: $workspace, id: row.propositionIds[0]})
MERGE (e:Event {workspace: $workspace, id: row.id})
WITH row, l, p, e WHERE e.at IS NULL
SET e.score = row.score, e.at = row.at
CREATE (l)-[:DID]->(e)-[:ABOUT]->(p)
MERGE (l)-[s:STANDS]->(p)
SET s.answers = coalesce(s.answers, 0) + 1, s.total = coalesce(s.total, 0) + row.score"""
_MEMBERS = "MATCH (:Cohort {workspace: $workspace, id: 'class'})<-[:IN_COHORT]-(l) "
RAW_SUMMARIES = _MEMBERS + "MATCH (l)-[s:STANDS]->(p) RETURN collect([l.id, p.id, s.tally])"
RAW_EVENTS = (
    _MEMBERS + "MATCH (l)-[:DID]->(e)-[:ABOUT]->(p) "
    "WITH l, p, count(e) AS answers, sum(e.score) AS total "
    "RETURN collect([l.id, p.id, answers, total])"
)

_BATCH = 1_000
_GOALS = [workload.identifier(8 * workload.LAYER + n) for n in range(3)]


def attempts(bench: Bench) -> None:
    ours, raw = one_course(bench.service), one_course(bench.service)
    for api in (ours, raw):
        api.mutate("cohortSave", id="class", learnerIds=CLASS)
    waiting = {api.workspace: workload.answers(CLASS, STUDIED, 10) for api in (ours, raw)}

    def through_api() -> float:
        batch = list(itertools.islice(waiting[ours.workspace], _BATCH))
        elapsed, data = Request.of(ours, RECORD, attempts=batch).send()
        assert data["attemptsRecord"]["addedCount"] == _BATCH
        return _BATCH / elapsed * 1000

    def through_driver() -> float:
        batch = list(itertools.islice(waiting[raw.workspace], _BATCH))
        write = partial(bench.raw, RAW_RECORD, workspace=raw.workspace, attempts=batch)
        return _BATCH / milliseconds(write) * 1000

    rates = interleave({"ours": through_api, "raw": through_driver}, 25, warm_up=20, unit="/s")
    print_row("Attempts in batches of 1,000", rates["ours"], "Raw driver", rates["raw"], speed=0.5)


def heat_map(bench: Bench) -> None:
    api = bench.school(MIDDLE)
    request = Request.of(api, HEAT_MAP, ids=[workload.identifier(n) for n in STUDIED])
    rows = request.send()[1]["cohort"]["heatMap"]["nodes"]
    cells = sum(value is not None for row in rows for value in row["mastery"])
    sides = {"ours": request.milliseconds}
    for name, cypher in (("summaries", RAW_SUMMARIES), ("events", RAW_EVENTS)):
        read = partial(bench.raw, cypher, workspace=api.workspace)
        assert len(read()[0]) == cells == len(CLASS) * len(STUDIED)
        sides[name] = partial(milliseconds, read)
    times = interleave(sides, 25, warm_up=15)
    work = "A heat map of 30 × 200 over 60,000 events"
    print_row(work, times["ours"], "Raw, from summaries", times["summaries"], time=3)
    print_row("… the same", times["ours"], "Raw, from events", times["events"])


def tutor_requests(api: Client) -> dict[str, list[Request]]:
    return {
        "Tutor context": [Request.of(api, CONTEXT, id=id) for id in CLASS],
        "Frontier towards three goals": [
            Request.of(api, FRONTIER, id=id, goals=_GOALS) for id in CLASS
        ],
    }


def tutor_reads(bench: Bench) -> None:
    api = bench.school(MIDDLE)
    requests = tutor_requests(api)
    times = in_turn({"one": [Request.of(api, ONE_NODE, id=id) for id in CLASS], **requests})
    for work in requests:
        print_row(f"{work}, 2,000 events", times[work], "One node", times["one"], time=10)


def in_turn(
    sides: dict[str, list[Request]], rounds: int = 90, warm_up: int = 90
) -> dict[str, Sample]:
    """One request at a time, going round each side's list."""
    cycles = {name: itertools.cycle(requests) for name, requests in sides.items()}
    runs = {name: lambda each=each: next(each).milliseconds() for name, each in cycles.items()}
    return interleave(runs, rounds, warm_up=warm_up)
