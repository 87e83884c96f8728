"""Speed beside the peers and as the graph grows, as a Markdown table.

    make bench ARGS="[PART ...] [--large 100000]"

It runs a managed Neo4j in a temporary folder. With NEO4J_URI it leaves millions of nodes there,
and Graphiti's indexes too, so name only a scratch database: later runs then skip the filling.
"""

import argparse
from pathlib import Path

from benchmarks.harness import hardware
from benchmarks.speed import contention, crowd, extraction, growth, learning, reads
from benchmarks.speed.bench import open_bench
from benchmarks.speed.figures import print_heading

PARTS = {
    "extraction": extraction.beside_peer,
    "reads": reads.beside_peer,
    "workers": reads.with_two_workers,
    "attempts": learning.attempts,
    "heat-map": learning.heat_map,
    "tutor": learning.tutor_reads,
    "growth": growth.at_size,
    "crowd": crowd.crowded_proposition,
    "contention": contention.light_reads,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Of: {', '.join(PARTS)}")
    parser.add_argument("--peers", type=Path, required=True, help="Where the peers are installed")
    parser.add_argument("--large", type=int, default=100_000, help="The large school's size")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"There is no part {min(unknown)!r}. Choose from: {', '.join(PARTS)}")
    with open_bench(arguments.peers, arguments.large) as bench:
        print_heading()
        for part in arguments.parts or PARTS:
            PARTS[part](bench)
    print(f"\n{hardware()}")


if __name__ == "__main__":
    main()
