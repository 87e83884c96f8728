"""Cypher statements, by their path under cypher/: `knowledge/get_propositions`."""

from functools import cache
from pathlib import Path
from typing import LiteralString

_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package in a wheel, beside server/ in a checkout.
ROOT = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parents[1] / "cypher"


@cache
def statement(name: str) -> LiteralString:
    """The only place where text becomes a query. The prefix holds on later Neo4j releases."""
    return "CYPHER 5\n" + _read(name)


def script(name: str) -> list[LiteralString]:
    """The statements of a migration, each of which ends its last line with a semicolon."""
    return ["CYPHER 5\n" + part for part in _read(name).split(";\n") if part.strip()]


def names_in(folder: str) -> list[str]:
    return sorted(f"{folder}/{path.stem}" for path in (ROOT / folder).glob("*.cypher"))


def _read(name: str) -> str:
    return (ROOT / f"{name}.cypher").read_text(encoding="utf-8")
