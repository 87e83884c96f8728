"""The export format: a header, the nodes, the relationships, and a last line that vouches for all.

Every released version stays readable. The workspace's id is not in it, and the order is fixed, so
the same content gives the same bytes.
"""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Annotated

import orjson
from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, ValidationError

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.core.values import Frozen
from epigraph.db.labels import EXPORTED

NAME, VERSION = "epigraph-export", 1
OWN_WORKSPACE = True
"""Stands where a relationship has its workspace's id."""

_GZIP_MAGIC = b"\x1f\x8b"
_LONGEST_LINE = 256 * 2**20


def _known(label: str) -> str:
    if label not in EXPORTED:
        raise ValueError("unknown label")
    return label


Label = Annotated[str, AfterValidator(_known)]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_]{1,64}$")]
Scalar = bool | int | float | str


class Record(Frozen):
    model_config = ConfigDict(extra="forbid")

    properties: dict[str, Scalar | list[Scalar]] = Field(default_factory=dict)
    times: dict[str, str] = Field(default_factory=dict)
    """The properties that are instants, in ISO 8601."""


class Node(Record):
    node: Label
    id: str
    also: list[Name] = Field(default_factory=list)
    """Further labels, which say what kind it is."""


class Relationship(Record):
    relationship: Name
    source: tuple[Label, str]
    target: tuple[Label, str]


class Totals(Frozen):
    nodes: int
    relationships: int


def write_lines(file: IO[bytes], records: Iterable[bytes], totals: Totals) -> None:
    digest = hashlib.sha256()
    file.write(orjson.dumps({"format": NAME, "version": VERSION}) + b"\n")
    for record in records:
        digest.update(record)
        file.write(record + b"\n")
    file.write(orjson.dumps({"end": totals.model_dump(), "sha256": digest.hexdigest()}) + b"\n")


def read_records(path: Path) -> Iterator[Node | Relationship]:
    """Raises, at the latest after the last record, unless the file is whole."""
    lines, digest, end = enumerate(_lines(path), 1), hashlib.sha256(), None
    _check_header(path, next(lines, (1, None))[1])
    for number, line in lines:
        if not line:
            continue
        if end is not None:
            raise damaged(path, f"line {number} follows its end")
        try:
            row = orjson.loads(line)
            if "end" in row:
                end = row["sha256"]
                continue
            digest.update(line)
            yield (Node if "node" in row else Relationship).model_validate(row)
        except (orjson.JSONDecodeError, ValidationError, TypeError, KeyError):
            raise damaged(path, f"line {number} is cut short or is not a record") from None
    if end is None:
        raise damaged(path, "it is cut short, and lacks its last line")
    if end != digest.hexdigest():
        raise damaged(path, "it does not match its checksum, so it was edited or reformatted")


def damaged(path: Path, cause: str) -> EpigraphError:
    message = f"{path.name} is not a whole export: {cause}. Nothing was restored."
    return EpigraphError(ErrorCode.INVALID_INPUT, message, rule="export-damaged")


def _lines(path: Path) -> Iterator[bytes]:
    with path.open("rb") as raw:
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_MAGIC) else raw
        try:
            while line := file.readline(_LONGEST_LINE):
                yield line.removeprefix(b"\xef\xbb\xbf").strip()
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise damaged(path, "its compressed data is cut short or damaged") from None


def _check_header(path: Path, line: bytes | None) -> None:
    if line is None:
        raise damaged(path, "it is empty")
    try:
        header = orjson.loads(line)
    except orjson.JSONDecodeError:
        header = None
    if not (isinstance(header, dict) and header.get("format") == NAME):
        message = f"{path.name} was not written by `epigraph export`, or is no longer in UTF-8."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, rule="export-format")
    if not isinstance(version := header.get("version"), int) or version < 1:
        raise damaged(path, "line 1 has no version number")
    if version > VERSION:
        message = f"{path.name} is from a newer Epigraph (format {version}). Upgrade."
        raise EpigraphError(ErrorCode.INVALID_INPUT, message, rule="export-newer")
