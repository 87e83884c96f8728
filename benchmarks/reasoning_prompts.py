"""The real reasoning prompts, each entry point on an invented case.

    python -m benchmarks.reasoning_prompts [--stand-in FOLDER]

It uses the model that the environment configures, and prints each graph as prose, to be read.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.harness import Client, serving
from benchmarks.stand_in import model_variables

CURRICULUM = """id;statement;kind;prerequisites
parts;A denominator says how many equal parts make the whole.;truth;
size;The larger the denominator, the smaller each part.;truth;parts
like;Fractions with one denominator are added by adding their numerators.;truth;parts
equal;Multiplying numerator and denominator by one number keeps a fraction's value.;truth;size
multiple;A common multiple of two numbers is in both of their times tables.;truth;
rename;Two fractions can be renamed over a common multiple.;truth;equal|multiple
unlike;Unlike fractions are added by renaming them, then adding numerators.;truth;rename|like
across;Fractions are added by adding numerators and adding denominators.;misconception;
"""
SCORES = {"parts": [1, 1], "like": [1, 1], "size": [1, 0, 0], "equal": [0], "unlike": [0, 0]}
ENTITIES = [
    ("mill", "LOCATION", "The cotton mill", "It opened in 1790 and draws families from the farms."),
    ("owner", "CHARACTER", "The mill's owner", "He borrowed heavily to buy the machines."),
    ("frame", "ARTIFACT", "The water frame", "It spins far faster than hand spinners can."),
    ("poor-law", "SYSTEM", "Parish relief", "Only those born in a parish can claim its help."),
    ("strike", "FATE", "The coming strike", "Weavers are meeting in secret."),
]
RESOLUTIONS = [
    {
        "question": "Reteach equivalence first, or go on to unlike fractions?",
        "outcome": "Reteach equivalence first.",
        "priors": ["The only equivalence question was missed.", "The test is in two weeks."],
    },
    {
        "question": "Strips or number lines?",
        "outcome": "Number lines.",
        "priors": ["Strips worked well for like fractions."],
        "overridden": True,
    },
]
LEARNER = {"learnerId": "learner"}
WHY = {"direction": "Why does this learner add the denominators?", "focusIds": ["unlike"]}
CASES: list[tuple[str, dict[str, Any]]] = [
    ("reasoningGraphGenerate", WHY | LEARNER | {"steering": {"mode": "ABDUCTION"}}),
    ("reasoningGraphGenerate", {"direction": "Why does renaming keep a sum the same?"}),
    ("reasoningGraphGenerate", {"direction": "Trace what the cotton mill changed in the town."}),
    ("mergeCommit", {"id": "merge", "resolutions": RESOLUTIONS} | LEARNER),
    ("coordinationPlanGenerate", {"goalIds": ["unlike"], "arcs": 3} | LEARNER),
    ("coordinationPlanGenerate", {"goalIds": ["like"]} | LEARNER),
    ("coordinationPlanGenerate", {"direction": "Three lessons on the mill and the strike."}),
    ("phaseGraphGenerate", {"direction": "How fractions are taught here.", "current": False}),
]
GRAPH = "graph { modelCalls sequentialPath }"
SELECTIONS = {"mergeCommit": f"merge {{ {GRAPH} }}", "phaseGraphGenerate": "phase { summary }"}


def prepare(api: Client) -> None:
    api.mutate("curriculumImport", content=CURRICULUM)
    api.mutate("curriculumSave", links=[{"source": "rename", "type": "BREAKS", "target": "across"}])
    answers = [(id, score) for id, scores in SCORES.items() for score in scores]
    attempts = [
        {"id": str(n), "propositionIds": [id], "score": score, "at": f"2026-03-02T09:{n:02}:00Z"}
        | LEARNER
        | ({"misconceptionId": "across"} if id == "unlike" else {})
        for n, (id, score) in enumerate(answers)
    ]
    api.mutate("attemptsRecord", attempts=attempts)
    for id, kind, name, description in ENTITIES:
        api.mutate("entitySave", id=id, kind=kind, name=name, description=description)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stand-in", type=Path)
    with (
        model_variables(parser.parse_args().stand_in) as variables,
        serving(**variables) as service,
        ThreadPoolExecutor(len(CASES)) as pool,
    ):
        service.http.timeout = None
        client = service.new_workspace()
        prepare(client)
        asked = [
            pool.submit(client.attempt, name, SELECTIONS.get(name, GRAPH), **arguments)
            for name, arguments in CASES
        ]
        for (name, _), future in zip(CASES, asked, strict=True):
            payload = future.result()
            graph = (payload.get("merge") or payload).get("graph")
            print(f"\n{name}: {graph['modelCalls']} calls" if graph else f"\n{name}: {payload}")
            print(graph["sequentialPath"] if graph else "")
