"""Time and memory of the import commands.

python -m benchmarks.importing FOLDER [--rows 100000]

FOLDER holds FORGET-SE's forget_se.csv. The large files are generated.
"""

import argparse
import random
import resource
import tempfile
import time
from pathlib import Path

from benchmarks.harness import Service, hardware, serving

FORGET_SE = (
    *("--skill-column", "sequence_id", "--time-column", "log_id"),
    *("--time-origin", "2026-01-05", "--create-skills"),
)


def write_curriculum(path: Path, rows: int) -> None:
    """Two prerequisites for each item, and a hundred items in each topic."""
    chance = random.Random(1)
    with path.open("w") as file:
        file.write("id,statement,prerequisites,topic\n")
        for n in range(rows):
            needs = ";".join(f"s{chance.randrange(max(0, n - 500), n)}" for _ in range(min(n, 2)))
            file.write(f"s{n},Idea {n} relates a whole to its parts.,{needs},Unit {n // 100}\n")


def write_attempts(path: Path, rows: int) -> None:
    """A hundred answers for each learner on fifty skills, in no order."""
    chance = random.Random(1)
    with path.open("w") as file:
        file.write("learner,skill,score,time\n")
        for _ in range(rows):
            learner, skill = chance.randrange(rows // 100), chance.randrange(50)
            at = 1_767_225_600 + chance.randrange(10**7)
            file.write(f"l{learner},k{skill},{chance.randrange(2)},{at}\n")


def measure(service: Service, what: str, *arguments: str | Path) -> None:
    workspace = service.new_workspace().workspace
    for run in ("first", "again"):
        start = time.perf_counter()
        done = service.command("import", *map(str, arguments), "--workspace", workspace)
        seconds = time.perf_counter() - start
        done.check_returncode()
        # The peak of all commands so far, so they are run from the smallest to the largest.
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"{what}, {run}: {seconds:.0f} s, {peak:.0f} MB. {done.stdout.splitlines()[0]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", type=int, default=100_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, serving() as service:
        write_attempts(attempts := Path(folder, "attempts.csv"), arguments.rows)
        write_curriculum(curriculum := Path(folder, "curriculum.csv"), arguments.rows)
        measure(service, "FORGET-SE", "attempts", arguments.folder / "forget_se.csv", *FORGET_SE)
        measure(service, "Attempts", "attempts", attempts, "--create-skills")
        measure(service, "Curriculum", "curriculum", curriculum)
    print(hardware())


if __name__ == "__main__":
    main()
