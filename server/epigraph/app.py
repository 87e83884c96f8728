"""The ASGI app: the one place where things are wired together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from epigraph.access.authentication import Authenticator, root_key
from epigraph.access.workspaces import open_database
from epigraph.api.endpoint import Endpoint
from epigraph.api.schema import build_schema
from epigraph.api.sockets import Socket
from epigraph.api.toolkit.context import Services
from epigraph.core.errors import EpigraphError
from epigraph.db.database import Address
from epigraph.extraction.worker import working
from epigraph.learning.changes import open_change_feed
from epigraph.llm.models import open_models
from epigraph.settings import Settings


def create_app(address: Address, settings: Settings) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Services]]:
        async with (
            open_database(address, settings) as database,
            open_models(settings) as models,
            open_change_feed(database) as changes,
            working(database, models),
        ):
            authenticator = Authenticator(database, root_key(settings))
            yield {"services": Services(settings, database, models, authenticator, changes)}

    async def serve_socket(websocket: WebSocket) -> None:
        await Socket(schema, websocket).serve()

    schema = build_schema(settings)
    endpoint = Endpoint(schema, graphql_ide=None)
    return Starlette(
        routes=[
            Route("/graphql", endpoint.serve, methods=["GET", "POST"]),
            WebSocketRoute("/graphql", serve_socket),
            Route("/healthz", _alive),
            Route("/readyz", _ready),
        ],
        lifespan=lifespan,
        max_body_size=settings.max_body_bytes,
    )


async def _alive(_: Request) -> Response:
    return JSONResponse({"status": "alive"})


async def _ready(request: Request) -> Response:
    try:
        await request.state.services.database.system.run("db/ping")
    except EpigraphError as error:
        return JSONResponse({"status": "unavailable", "reason": str(error)}, 503)
    return JSONResponse({"status": "ready"})
