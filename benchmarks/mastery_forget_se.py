"""Scores `Event.expected` on FORGET-SE through HTTP, on learners whom the fit never saw.

    python benchmarks/mastery_forget_se.py FOLDER [--dates-only] [--no-fit]

FOLDER holds train_valid.csv (Sha, Nunes and Chen, "FORGET-SE", ICSE-SEET 2026; CC BY 4.0). For each
of its five folds, a new workspace records the other four, fits, and only then records the fifth.
"""

import argparse
import csv
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any

from harness import Client, hardware, latency, serving, timed

from epigraph.learning.mastery.scoring import Predictions, auc, log_loss

Attempt = dict[str, Any]

_START = datetime(2024, 1, 1, tzinfo=UTC)
_COLUMNS = ("questions", "concepts", "responses", "timestamps")
_BATCH = 2_000
_QUESTION_IDS: dict[str, Callable[[Attempt], str | None]] = {
    "With question ids": lambda attempt: attempt["questionId"],
    "Without question ids": lambda attempt: None,
    "Every question new": lambda attempt: attempt["id"],
}


def read_folds(folder: Path, dates_only: bool) -> list[list[Attempt]]:
    folds: list[list[Attempt]] = [[] for _ in range(5)]
    with (folder / "train_valid.csv").open(encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            answers = zip(*(row[column].split(",") for column in _COLUMNS), strict=True)
            for number, (question, skill, score, seconds) in enumerate(answers):
                elapsed = timedelta(seconds=int(seconds))
                at = _START + (timedelta(elapsed.days) if dates_only else elapsed)
                attempt = {
                    # Answers that share a time count in the order of their ids.
                    "id": f"{row['uid']}-{number:04}",
                    "learnerId": row["uid"],
                    "propositionIds": [f"skill-{skill}"],
                    "questionId": f"question-{question}",
                    "score": float(score),
                    "at": at.isoformat(),
                }
                folds[int(row["fold"])].append(attempt)
    return folds


def predict(
    api: Client, known: Sequence[Attempt], held_out: Sequence[Attempt], fit_seconds: list[float]
) -> Predictions:
    skills = sorted({attempt["propositionIds"][0] for attempt in (*known, *held_out)})
    api.mutate("curriculumSave", propositions=[{"id": id, "statement": id} for id in skills])
    for start in range(0, len(known), _BATCH):
        api.mutate("attemptsRecord", attempts=known[start : start + _BATCH])
    if known:
        with timed(fit_seconds):
            api.mutate("masteryFit")
    events = api.mutate("attemptsRecord", "events { expected score }", attempts=held_out)["events"]
    return [(event["expected"], event["score"]) for event in events]


def report(name: str, predictions: Predictions) -> None:
    figures = f"AUC {auc(predictions):.3f}, log loss {log_loss(predictions):.3f}"
    print(f"\n{name}: {len(predictions):,} answers, {figures}")
    print("  expected  answers  mean   right", flush=True)
    for tenth in range(10):
        if band := [each for each in predictions if int(each[0] * 10) == tenth]:
            expected, right = map(fmean, zip(*band, strict=True))
            span = f"{tenth / 10:.1f}-{(tenth + 1) / 10:.1f}"
            print(f"  {span}   {len(band):7,}  {expected:.3f}  {right:.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dates-only", action="store_true", help="drop the time of day")
    parser.add_argument("--no-fit", action="store_true", help="score the default weights")
    arguments = parser.parse_args()
    original = read_folds(arguments.folder, arguments.dates_only)
    fit_seconds: list[float] = []
    with serving() as service:
        for name, question_id in _QUESTION_IDS.items():
            folds = [[a | {"questionId": question_id(a)} for a in fold] for fold in original]
            predictions: list[tuple[float, float]] = []
            for held_out in folds:
                others = [a for fold in folds if fold is not held_out for a in fold]
                known = [] if arguments.no_fit else others
                predictions += predict(service.new_workspace(), known, held_out, fit_seconds)
            report(name, predictions)
    if fit_seconds:
        print(f"\nmasteryFit: {latency(fit_seconds)}")
    print(hardware())


if __name__ == "__main__":
    main()
