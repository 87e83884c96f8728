"""Serves the pages. None needs a key: they hold no data until they ask the API for it."""

from collections.abc import Mapping
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Match, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parent / "static"

# Named here because some systems map these suffixes to types that browsers refuse to run.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".graphql": "text/plain"}
_LOCKED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_DASHBOARD_POLICY = (
    f"{_LOCKED}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
    # No string can become markup, whatever a script does with it.
    "; require-trusted-types-for 'script'; trusted-types 'none'"
)
# The page pins each of these files by its hash, too.
_CDN = " ".join(
    f"https://cdn.jsdelivr.net/npm/{package}/"
    for package in ("react@18.3.1", "react-dom@18.3.1", "graphiql@4.1.2", "graphql-ws@6.0.6")
)
_GRAPHIQL_POLICY = (
    f"{_LOCKED}; script-src 'self' {_CDN}; style-src 'self' 'unsafe-inline' {_CDN}"
    "; font-src data:; img-src 'self' data:; connect-src 'self'"
)


def web_routes() -> list[BaseRoute]:
    """They go before the API's own, since GraphiQL shares its path."""
    return [
        Route("/", _dashboard),
        _ForBrowsers("/graphql", _graphiql),
        Mount("/static", _Assets(directory=STATIC)),
    ]


async def _dashboard(_: Request) -> Response:
    return FileResponse(STATIC / "index.html", headers=_headers(_DASHBOARD_POLICY))


async def _graphiql(_: Request) -> Response:
    headers = {**_headers(_GRAPHIQL_POLICY), "Vary": "Accept"}
    return FileResponse(STATIC / "graphiql" / "index.html", headers=headers)


def _headers(policy: str) -> Mapping[str, str]:
    return {
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
    }


class _ForBrowsers(Route):
    """Takes only a request that asks for HTML and carries no operation."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if scope["type"] == "http" and scope["method"] in ("GET", "HEAD"):
            request = Request(scope)
            wants_page = "text/html" in request.headers.get("accept", "")
            if wants_page and "query" not in request.query_params:
                return super().matches(scope)
        return Match.NONE, {}


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_headers(_DASHBOARD_POLICY))
        if media_type := _MEDIA_TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = f"{media_type}; charset=utf-8"
        return response
