"""What a command costs."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

from benchmarks.harness import Service

_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        own = f"{self.processor_seconds:,.0f} s of its own processor time"
        return f"{self.seconds:,.0f} s, {own}, {self.peak_bytes / 2**20:,.0f} MB at most"


def run_command(service: Service, *arguments: str) -> Cost:
    """Runs `epigraph ARGUMENTS` on the server's database. Neo4j's share is in the first figure."""
    line, start = [sys.executable, "-m", "epigraph", *arguments], time.perf_counter()
    child = subprocess.Popen(line, env=service.environment, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, line)
    seconds = time.perf_counter() - start
    return Cost(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss * _BYTES_PER_UNIT)
