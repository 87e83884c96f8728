"""What a client may send over graphql-transport-ws, and the ways a socket ends."""

from enum import Enum
from typing import Annotated, Any, Literal

import orjson
from pydantic import Field, TypeAdapter, ValidationError

from epigraph.api.operations import Operation
from epigraph.core.values import Frozen

PROTOCOL = "graphql-transport-ws"


class Closure(Enum):
    """A close code and its reason. Those from 4400 up are the protocol's own."""

    TOO_LARGE = 1009, "The message is larger than EPIGRAPH_MAX_BODY_BYTES."
    UNAVAILABLE = 1013, "Neo4j cannot be reached. Try again."
    MALFORMED = 4400, f"Send the messages of {PROTOCOL}, as JSON text."
    UNINITIALISED = 4401, "Send `connection_init` first."
    FORBIDDEN = 4403, "Send a valid key as `authorization: Bearer <key>` in `connection_init`."
    WRONG_PROTOCOL = 4406, f"Ask for the subprotocol {PROTOCOL}."
    SILENT = 4408, "`connection_init` did not come in time."
    ID_IN_USE = 4409, "An operation with that id is still running."
    INITIALISED_TWICE = 4429, "`connection_init` came twice."


class ClosingError(Exception):
    def __init__(self, closure: Closure) -> None:
        self.closure = closure


class Init(Frozen):
    type: Literal["connection_init"]
    payload: dict[str, Any] | None = None

    @property
    def authorization(self) -> str:
        """In any letter case, like the header that it stands for."""
        named = {name.lower(): value for name, value in (self.payload or {}).items()}
        value = named.get("authorization")
        return value if isinstance(value, str) else ""


class Heartbeat(Frozen):
    type: Literal["ping", "pong"]


class Subscribe(Frozen):
    type: Literal["subscribe"]
    id: str = Field(min_length=1)
    payload: Operation


class Complete(Frozen):
    type: Literal["complete"]
    id: str


Frame = Init | Heartbeat | Subscribe | Complete

_FRAME: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="type")])


def read_frame(text: str | None, max_bytes: int) -> Frame:
    """`text` is None for a binary message."""
    encoded = (text or "").encode()
    if len(encoded) > max_bytes:
        raise ClosingError(Closure.TOO_LARGE)
    try:
        return _FRAME.validate_python(orjson.loads(encoded))
    except (orjson.JSONDecodeError, ValidationError):
        raise ClosingError(Closure.MALFORMED) from None
