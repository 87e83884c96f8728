"""What goes to a language model and what comes back, whoever provides it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol

from epigraph.llm.failures import Failure


@dataclass(frozen=True)
class Prompt:
    system: str
    """Our instructions. Users' text never goes here."""
    user: str
    """The material, with users' text fenced."""


class Effort(StrEnum):
    """How long a model may think before it answers."""

    LOW = "LOW"
    MEDIUM = "MEDIUM"
    HIGH = "HIGH"


@dataclass
class Usage:
    """What a piece of work has cost so far, failed tries included."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    """Thinking included."""
    model: str | None = None
    """The first model to answer, as it named itself: providers reroute retired names."""


@dataclass(frozen=True)
class Request:
    prompt: Prompt
    schema_name: str
    schema: dict[str, Any]
    effort: Effort | None


@dataclass(frozen=True)
class Reply:
    text: str
    model: str | None
    input_tokens: int
    output_tokens: int
    failure: Failure | None = None
    """Why the text cannot be used. Such a reply is billed all the same."""


class Budget(Protocol):
    """What each workspace may spend. It is kept above this package, which knows no database."""

    async def check(self, workspace: str) -> None:
        """Raises BUDGET_EXCEEDED when nothing is left."""

    async def charge(self, workspace: str, tokens: int) -> None: ...


class Provider(Protocol):
    """One model behind one vendor's API. Retries, deadlines and parsing are not its job."""

    async def complete(self, request: Request) -> Reply:
        """Raises `ModelError` when no reply comes."""

    async def close(self) -> None: ...
