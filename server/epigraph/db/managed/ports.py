"""Chooses the managed server's ports."""

import os
import socket
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.settings import Settings

LOOPBACK = "127.0.0.1"
_ANY = 0


@dataclass(frozen=True)
class Ports:
    bolt: int
    browser: int


def choose_ports(settings: Settings, usual: tuple[int, int] = (7687, 7474)) -> Ports:
    """The ports that were asked for; otherwise the usual ones, or free ones if those are busy."""
    with ExitStack() as held:
        return Ports(
            _choose(held, "EPIGRAPH_BOLT_PORT", settings.bolt_port, usual[0]),
            _choose(held, "EPIGRAPH_BROWSER_PORT", settings.browser_port, usual[1]),
        )


def spare_ports() -> Ports:
    with ExitStack() as held:
        return Ports(_hold(held, _ANY), _hold(held, _ANY))


def _choose(held: ExitStack, variable: str, wanted: int | None, usual: int) -> int:
    with suppress(OSError, OverflowError):
        return _hold(held, wanted or usual)
    if wanted is None:
        return _hold(held, _ANY)
    message = f"Port {wanted} is busy or not allowed. Free it, or change or unset {variable}."
    raise EpigraphError(ErrorCode.UNAVAILABLE, message)


def _hold(held: ExitStack, port: int) -> int:
    listener = held.enter_context(socket.socket())
    # A port that a stopped server has just left counts as free. On Windows the same option
    # would share a port that is in use.
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind((LOOPBACK, port))
    listener.listen()
    return int(listener.getsockname()[1])
