"""An outage of the test Neo4j, for one server alone."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from urllib.parse import urlsplit


class Relay:
    """Stands between a server and the test Neo4j, and can be cut."""

    def __init__(self, uri):
        self.target, self.up, self.writers = urlsplit(uri), True, []

    async def serve(self, reader, writer):
        if self.up:
            far = await asyncio.open_connection(self.target.hostname, self.target.port)
            self.writers += [writer, far[1]]
            pipes = self.pipe(reader, far[1]), self.pipe(far[0], writer)
            await asyncio.gather(*pipes, return_exceptions=True)
        writer.close()

    async def pipe(self, reader, writer):
        try:
            while data := await reader.read(65536):
                writer.write(data)
        finally:
            writer.close()

    def cut(self):
        self.up = False
        for writer in self.writers:
            writer.transport.abort()


@asynccontextmanager
async def relayed(address):
    """The relay, and the address that leads through it."""
    relay = Relay(address.uri)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as listener:
        port = listener.sockets[0].getsockname()[1]
        yield relay, replace(address, uri=f"bolt://127.0.0.1:{port}")
