"""Proposes `sameAs` for every pair in SICK, and counts what the guard refuses.

    python -m benchmarks.sameness_sick FOLDER [--mistakes]

FOLDER holds SICK_train.txt and SICK_trial.txt (Marelli et al., LREC 2014; CC BY-NC-SA 3.0). Pairs
whose id is a multiple of 3 are for development, and only their mistakes can be shown.
"""

import argparse
import csv
from pathlib import Path

from epigraph.core.text.sameness import difference

_CLOSE = 4.5


def read_pairs(folder: Path) -> list[dict[str, str]]:
    lines = (
        (folder / name).read_text(encoding="utf-8").splitlines()
        for name in ("SICK_train.txt", "SICK_trial.txt")
    )
    return [row for each in lines for row in csv.DictReader(each, delimiter="\t")]


def report(part: str, pairs: list[dict[str, str]], *, mistakes: bool) -> None:
    contradictions = [row for row in pairs if row["entailment_judgment"] == "CONTRADICTION"]
    paraphrases = [
        row
        for row in pairs
        if row["entailment_judgment"] == "ENTAILMENT" and float(row["relatedness_score"]) >= _CLOSE
    ]
    for name, rows, refuse in (
        ("contradictions refused", contradictions, True),
        (f"entailments rated {_CLOSE} or more passed", paraphrases, False),
    ):
        right = 0
        for row in rows:
            reason = difference(row["sentence_A"], row["sentence_B"])
            if bool(reason) == refuse:
                right += 1
            elif mistakes:
                print(f"  {row['sentence_A']} | {row['sentence_B']} | {reason}")
        print(f"{part}: {name}: {right} of {len(rows)} ({right / len(rows):.1%})")


def main(folder: Path, *, mistakes: bool) -> None:
    pairs = read_pairs(folder)
    development = [row for row in pairs if int(row["pair_ID"]) % 3 == 0]
    report("development", development, mistakes=mistakes)
    report("held out", [row for row in pairs if int(row["pair_ID"]) % 3], mistakes=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the sameAs guard on SICK.")
    parser.add_argument("folder", type=Path, help="The folder that holds SICK_train.txt.")
    parser.add_argument("--mistakes", action="store_true", help="Show the development mistakes.")
    arguments = parser.parse_args()
    main(arguments.folder, mistakes=arguments.mistakes)
