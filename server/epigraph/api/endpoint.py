"""GraphQL over HTTP: who is asking, and what is sent back."""

from typing import Any

import orjson
from cross_web import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLHTTPResponse
from strawberry.types import ExecutionResult

from epigraph.api.toolkit.context import Context, Services
from epigraph.core.errors import EpigraphError

_GRAPHQL_RESPONSE = "application/graphql-response+json"


class Endpoint(GraphQL[Context, None]):
    async def serve(self, request: Request) -> Response:
        """The key is checked before the body is read."""
        services: Services = request.state.services
        try:
            caller = await services.authenticator.identify(request.headers.get("authorization", ""))
        except EpigraphError as error:
            return refusal(503, error.code, str(error), {"Retry-After": "2"})
        if caller is None:
            message = "Send a valid key as `Authorization: Bearer <key>`."
            return refusal(401, "UNAUTHENTICATED", message, {"WWW-Authenticate": "Bearer"})
        try:
            response = await self.run(request, Context(services, caller), None)
        except HTTPException as error:
            return refusal(error.status_code, "INVALID_INPUT", error.reason)
        if _GRAPHQL_RESPONSE in request.headers.get("accept", ""):
            response.headers["content-type"] = _GRAPHQL_RESPONSE
            if getattr(request.state, "never_ran", False):
                response.status_code = 400
        return response

    async def process_result(
        self, request: Request, result: ExecutionResult
    ) -> GraphQLHTTPResponse:
        response = await super().process_result(request, result)
        if result.data is None and not any(error.path for error in result.errors or ()):
            request.state.never_ran = True
            response.pop("data", None)
        return response

    def parse_json(self, data: str | bytes) -> Any:
        try:
            parsed = orjson.loads(data)
        except orjson.JSONDecodeError as error:
            raise HTTPException(400, f"The request is not valid JSON in UTF-8: {error}.") from None
        if not isinstance(parsed, dict):
            raise HTTPException(400, "The request must be a JSON object.")
        return parsed

    def encode_json(self, data: object) -> str:
        return orjson.dumps(data).decode()


def refusal(
    status: int, code: str, message: str, headers: dict[str, str] | None = None
) -> Response:
    """A failure before GraphQL ran, in the shape that GraphQL clients read."""
    errors = [{"message": message, "extensions": {"code": code}}]
    return JSONResponse({"errors": errors}, status, headers)
