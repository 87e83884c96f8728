"""Which sites' pages may call the API: its own, and those in `EPIGRAPH_CORS_ORIGINS`."""

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

from epigraph.settings import Settings


def cors_middleware(settings: Settings) -> list[Middleware]:
    """With no origin set there is none, and browsers keep other sites out by themselves."""
    if not settings.cors_origins:
        return []
    return [
        Middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "X-Request-Id"],
        )
    ]


def may_open_socket(headers: Headers, settings: Settings) -> bool:
    """Browsers apply no CORS to a WebSocket. A client that names no origin is not a browser."""
    origin = headers.get("origin", "").lower()
    own = origin.partition("://")[2] == headers.get("host", "").lower()
    return not origin or own or not {origin, "*"}.isdisjoint(settings.cors_origins)
