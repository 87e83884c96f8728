"""Gemini, through `generate_content`, which unlike Interactions keeps no history at Google."""

import re

import httpx2
from google import genai
from google.genai import errors, types

from epigraph.llm.failures import Failure, ModelError, failure_for_status, retry_after
from epigraph.llm.floods import flood_guard
from epigraph.llm.model import Effort, Reply, Request
from epigraph.settings import Settings

_THINKING_BUDGETS = {Effort.LOW: 1024, Effort.MEDIUM: 4096, Effort.HIGH: 8192}
_CUT_OFF = {"MAX_TOKENS", "CONTINUATION"}
_BLOCKED = {
    "SAFETY",
    "RECITATION",
    "LANGUAGE",
    "BLOCKLIST",
    "PROHIBITED_CONTENT",
    "SPII",
    "MODEL_ARMOR",
}


class Gemini:
    def __init__(self, model: str, key: str, settings: Settings) -> None:
        self._model = model
        self._max_output_tokens = settings.model_max_output_tokens
        # Left to itself the SDK switches to aiohttp, and its exceptions, if that is installed.
        self._http = httpx2.AsyncClient(timeout=None, event_hooks=flood_guard(settings))
        self._client = genai.Client(
            api_key=key,
            vertexai=False,
            http_options=types.HttpOptions(
                base_url=settings.gemini_base_url,
                api_version=settings.gemini_api_version,
                retry_options=types.HttpRetryOptions(attempts=1),
                httpx_async_client=self._http,
            ),
        )

    async def complete(self, request: Request) -> Reply:
        config = types.GenerateContentConfig(
            system_instruction=request.prompt.system,
            response_mime_type="application/json",
            response_json_schema=request.schema,
            max_output_tokens=self._max_output_tokens,
            thinking_config=_thinking(self._model, request.effort),
            automatic_continuation=False,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
        try:
            response = await self._client.aio.models.generate_content(
                model=self._model, contents=request.prompt.user, config=config
            )
        except errors.APIError as error:
            raise _refusal(error) from None
        except httpx2.RequestError:
            raise ModelError(Failure.UNREACHABLE) from None
        except (ValueError, TypeError, AttributeError, RecursionError):
            # How the SDK's parser meets a 200 that is not a reply.
            raise ModelError(Failure.BAD_REPLY) from None
        tokens = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
        return Reply(
            text=response.text or "",
            model=response.model_version,
            input_tokens=tokens.prompt_token_count or 0,
            output_tokens=(tokens.candidates_token_count or 0) + (tokens.thoughts_token_count or 0),
            failure=_unfinished(response),
        )

    async def close(self) -> None:
        await self._client.aio.aclose()
        self._client.close()
        await self._http.aclose()


def _thinking(model: str, effort: Effort | None) -> types.ThinkingConfig | None:
    """Gemini 2 takes only a budget, and later ones a level. Thoughts use up the reply's cap."""
    numbered = re.search(r"gemini-(\d+)", model)
    if numbered and int(numbered[1]) < 3:
        return types.ThinkingConfig(thinking_budget=_THINKING_BUDGETS[effort]) if effort else None
    if numbered or effort:
        return types.ThinkingConfig(thinking_level=types.ThinkingLevel(effort or Effort.LOW))
    return None


def _unfinished(response: types.GenerateContentResponse) -> Failure | None:
    if response.prompt_feedback and response.prompt_feedback.block_reason:
        return Failure.BLOCKED
    reason = response.candidates[0].finish_reason if response.candidates else None
    if reason is None:
        return Failure.BAD_REPLY
    if reason.value in _CUT_OFF:
        return Failure.CUT_OFF
    if reason.value in _BLOCKED:
        return Failure.BLOCKED
    return None if reason.value == "STOP" else Failure.BAD_REPLY


def _refusal(error: errors.APIError) -> ModelError:
    # The details come in several shapes and any may be missing, so they are searched as text.
    details = str(error.details)
    failure = failure_for_status(error.code)
    if "API_KEY_INVALID" in details:
        failure = Failure.UNAUTHORISED
    elif failure is Failure.RATE_LIMITED and "PerDay" in details:
        failure = Failure.QUOTA
    elif failure is Failure.BAD_REQUEST and "input token count" in details:
        failure = Failure.INPUT_TOO_LONG
    delay = re.search(r"retryDelay\W+(\d+(?:\.\d+)?)s", details)
    headers = getattr(error.response, "headers", {})
    return ModelError(failure, retry_after=float(delay[1]) if delay else retry_after(headers))
