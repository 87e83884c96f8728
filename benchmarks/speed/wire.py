"""A bare HTTP client. It shares the cores with what it measures, so it must cost little."""

import asyncio
import itertools
import re
import socket
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import orjson

from benchmarks.harness import Client, Refused

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_FAILED = re.compile(rb'"errors":\[\{')
_END_OF_HEAD = b"\r\n\r\n"


@dataclass(frozen=True)
class Request:
    """A GraphQL operation for a server on loopback, ready to be sent."""

    port: int
    data: bytes

    @classmethod
    def of(cls, api: Client, document: str, /, **variables: Any) -> Self:
        return cls.at(api.service.http.base_url.port or 80, api.key, document, **variables)

    @classmethod
    def at(cls, port: int, key: str, document: str, /, **variables: Any) -> Self:
        body = orjson.dumps({"query": document, "variables": variables})
        head = (
            f"POST /graphql HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        return cls(port, head.encode() + body)

    def send(self) -> tuple[float, Any]:
        """The milliseconds until the answer's last byte, and its `data`."""
        with socket.create_connection(("127.0.0.1", self.port)) as connection:
            reply, start = connection.makefile("rb"), time.perf_counter()
            connection.sendall(self.data)
            head = b"".join(itertools.takewhile(bytes.strip, reply))
            body = reply.read(_length(head))
            elapsed = time.perf_counter() - start
        return elapsed * 1000, orjson.loads(_checked(head, body))["data"]

    def milliseconds(self) -> float:
        return self.send()[0]


def requests_a_second(requests: Sequence[Request], connections: int, seconds: float) -> float:
    """Each connection sends its next request as soon as it has an answer."""

    async def keep_busy(waiting: Iterator[Request], until: float) -> int:
        reader, writer = await asyncio.open_connection("127.0.0.1", requests[0].port)
        answered = 0
        while time.perf_counter() < until:
            writer.write(next(waiting).data)
            head = await reader.readuntil(_END_OF_HEAD)
            _checked(head, await reader.readexactly(_length(head)))
            answered += 1
        writer.close()
        return answered

    async def run() -> float:
        waiting, start = itertools.cycle(requests), time.perf_counter()
        busy = (keep_busy(waiting, start + seconds) for _ in range(connections))
        return sum(await asyncio.gather(*busy)) / (time.perf_counter() - start)

    return asyncio.run(run())


def _length(head: bytes) -> int:
    if not (found := _LENGTH.search(head)):
        raise Refused(f"An answer without a length: {head!r}")
    return int(found[1])


def _checked(head: bytes, body: bytes) -> bytes:
    if not head.startswith(b"HTTP/1.1 200") or _FAILED.search(body):
        raise Refused(body[:2000].decode(errors="replace"))
    return body
