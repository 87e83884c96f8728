"""Finds a Java that Neo4j runs on."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from epigraph.core.errors import EpigraphError, ErrorCode

OLDEST_JAVA = 17


@dataclass(frozen=True)
class Java:
    path: str
    version: int


def find_java() -> Java:
    home = os.environ.get("JAVA_HOME")
    path = shutil.which("java", path=Path(home, "bin") if home else None)
    version = _version(path) if path else None
    if path and version and version >= OLDEST_JAVA:
        return Java(path, version)
    if version:
        cause = f"{path} is Java {version}"
    else:
        cause = f"JAVA_HOME ({home}) holds no working Java" if home else "no Java was found"
    fix = "Point JAVA_HOME at one" if home else "Install one"
    message = f"Neo4j needs Java {OLDEST_JAVA} or later, but {cause}. {fix}, or set NEO4J_URI."
    raise EpigraphError(ErrorCode.UNAVAILABLE, message)


def _version(path: str) -> int | None:
    """None for a command that is no Java, such as the placeholder that macOS ships."""
    try:
        result = subprocess.run(
            [path, "-version"], capture_output=True, text=True, errors="replace", timeout=30
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(r'version "(?:1\.)?(\d+)', result.stderr + result.stdout)
    return int(found[1]) if found else None
