"""A client that speaks graphql-transport-ws to the real server."""

import asyncio
import json
from contextlib import asynccontextmanager

from websockets import ConnectionClosed, connect

WATCH = """subscription($id: ID!, $initial: Boolean! = true) {
  learnerChanged(id: $id, initial: $initial) { events { totalCount } }
}"""


class Client:
    def __init__(self, socket):
        self.socket = socket

    async def send(self, **frame):
        await self.socket.send(json.dumps(frame))

    async def receive(self):
        return json.loads(await asyncio.wait_for(self.socket.recv(), 30))

    async def start(self, query, id="1", /, **variables):
        await self.send(type="subscribe", id=id, payload={"query": query, "variables": variables})

    async def watch(self, learner="sam", id="1"):
        await self.start(WATCH, id, id=learner)
        return await self.events()

    async def events(self):
        frame = await self.receive()
        assert frame["type"] == "next", frame
        return frame["payload"]["data"]["learnerChanged"]["events"]["totalCount"]

    async def failure(self):
        frame = await self.receive()
        assert frame["type"] == "error", frame
        return frame["payload"][0]

    async def close_code(self):
        try:
            while True:
                assert (await self.receive())["type"] == "error"
        except ConnectionClosed:
            return self.socket.close_code


@asynccontextmanager
async def connected(api, *, init=True, protocol="graphql-transport-ws", origin=None):
    url = api.url.replace("http", "ws") + "/graphql"
    async with connect(url, subprotocols=[protocol], proxy=None, origin=origin) as socket:
        client = Client(socket)
        if init:
            await client.send(
                type="connection_init", payload={"authorization": f"Bearer {api.key}"}
            )
            assert await client.receive() == {"type": "connection_ack"}
        yield client
