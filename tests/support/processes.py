"""Real `epigraph` server processes."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import IO

import httpx2


def without_settings():
    """This process's environment, less all that would point Epigraph at a database or a model."""
    ours = ("EPIGRAPH_", "NEO4J_", "GEMINI_", "GOOGLE_", "OPENAI_")
    return {
        name: value
        for name, value in os.environ.items()
        if name == "EPIGRAPH_CACHE" or not name.startswith(ours)
    }


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    log: IO[bytes]

    @property
    def output(self):
        self.log.seek(0)
        return self.log.read().decode()

    async def stopped_by(self, signal):
        self.process.send_signal(signal)
        return await asyncio.to_thread(self.process.wait, 60)


@asynccontextmanager
async def server_process(
    environment, *arguments, command="serve", port=None, python=sys.executable
):
    """Yields once the server is ready, and ends it afterwards."""
    port = port or free_port()
    line = [python, "-u", "-m", "epigraph", command, "--port", str(port), *arguments]
    with tempfile.TemporaryFile("a+b") as log:
        process = await asyncio.to_thread(
            subprocess.Popen, line, env=environment, stdout=log, stderr=log
        )
        server = Server(process, f"http://127.0.0.1:{port}", log)
        try:
            await _until_ready(server)
            yield server
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(process.wait, 30)
            process.kill()


async def _until_ready(server):
    async with httpx2.AsyncClient(trust_env=False) as http, asyncio.timeout(600):
        while server.process.poll() is None:
            with suppress(httpx2.TransportError):
                if (await http.get(f"{server.url}/readyz")).is_success:
                    return
            await asyncio.sleep(0.1)
    raise AssertionError(f"The server ended early:\n{server.output}")
