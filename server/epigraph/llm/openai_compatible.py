"""OpenAI's chat completions, as also served by Ollama, vLLM, llama.cpp and OpenRouter."""

import re
from typing import Any
from urllib.parse import urlsplit

import openai
from pydantic import BaseModel, Field, ValidationError

from epigraph.llm.failures import Failure, ModelError, failure_for_status, retry_after
from epigraph.llm.floods import flood_guard
from epigraph.llm.model import Prompt, Reply, Request
from epigraph.settings import Settings

OPENAI_URL = "https://api.openai.com/v1"
SMALLEST_CONTEXT_TOKENS = 2_000
"""A count below this is a gateway's placeholder, not the size of a trimmed prompt."""

_FINISH_FAILURES = {"stop": None, "length": Failure.CUT_OFF, "content_filter": Failure.BLOCKED}
_REFUSAL_WORDS = {
    "temperature": re.compile("temperature"),
    "reasoning_effort": re.compile("reasoning|thinking"),
}


# The SDK does not check a reply, and compatible servers vary, so these check what we read of it.
class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: dict[str, Any] | None = None


class _Tokens(BaseModel):
    prompt_tokens: int | None = Field(default=None, ge=0, lt=2**31)
    completion_tokens: int | None = Field(default=None, ge=0, lt=2**31)


class _Completion(BaseModel):
    choices: list[_Choice] | None = None
    model: str | None = None
    usage: _Tokens | None = None
    error: dict[str, Any] | None = None


class OpenAICompatible:
    def __init__(self, model: str, key: str, settings: Settings) -> None:
        url = settings.openai_base_url or OPENAI_URL
        host = urlsplit(url).hostname or ""
        at_openai = host.endswith((".openai.com", ".openai.azure.com"))
        cap = settings.openai_token_parameter or (
            "max_completion_tokens" if at_openai else "max_tokens"
        )
        self._options: dict[str, Any] = {"model": model, cap: settings.model_max_output_tokens}
        if not at_openai:
            self._options["temperature"] = 0.2  # Ollama's default of 1 is too loose for quoting.
        if host == "openrouter.ai":
            self._options["extra_body"] = {"provider": {"require_parameters": True}}
        self._refused: set[str] = set()
        http = openai.DefaultAsyncHttpxClient(event_hooks=flood_guard(settings))
        self._client = openai.AsyncOpenAI(
            api_key=key, base_url=url, max_retries=0, timeout=None, http_client=http
        )

    async def complete(self, request: Request) -> Reply:
        try:
            completion = _Completion.model_validate_json(await self._post(request))
        except openai.APIStatusError as error:
            failure = _failure(error.status_code, error.body)
            raise ModelError(failure, retry_after=retry_after(error.response.headers)) from None
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, ModelError):
                raise error.__cause__ from None
            raise ModelError(Failure.UNREACHABLE) from None
        except ValidationError:
            raise ModelError(Failure.BAD_REPLY) from None
        return _reply(completion, request.prompt)

    async def close(self) -> None:
        await self._client.close()

    async def _post(self, request: Request) -> bytes:
        """Nothing says which models take a tuning option, so one that is refused is left out."""
        effort = {"reasoning_effort": request.effort.lower()} if request.effort else {}
        options: dict[str, Any] = {
            name: value
            for name, value in (self._options | effort).items()
            if name not in self._refused
        }
        try:
            response = await self._client.chat.completions.with_raw_response.create(
                messages=[
                    {"role": "system", "content": request.prompt.system},
                    {"role": "user", "content": request.prompt.user},
                ],
                response_format={
                    "type": "json_schema",
                    "json_schema": {
                        "name": request.schema_name,
                        "strict": True,
                        "schema": request.schema,
                    },
                },
                **options,
            )
        except openai.BadRequestError as error:
            refused = {
                name
                for name, words in _REFUSAL_WORDS.items()
                if name in options and words.search(str(error.body))
            }
            if not refused:
                raise
            self._refused |= refused
            return await self._post(request)
        body: bytes = await response.http_response.aread()
        return body


def _reply(completion: _Completion, prompt: Prompt) -> Reply:
    choice = completion.choices[0] if completion.choices else _Choice()
    tokens = completion.usage or _Tokens()
    read = tokens.prompt_tokens or 0
    failure: Failure | None
    if error := completion.error or choice.error:  # OpenRouter sends these with HTTP 200.
        status = error.get("code")
        failure = _failure(status if isinstance(status, int) else 502, error)
    elif choice.message.refusal:
        failure = Failure.BLOCKED
    elif SMALLEST_CONTEXT_TOKENS <= read < _fewest_tokens(prompt):
        failure = Failure.INPUT_TRIMMED
    else:
        failure = _FINISH_FAILURES.get(choice.finish_reason or "", Failure.BAD_REPLY)
    text = choice.message.content or ""
    return Reply(text, completion.model, read, tokens.completion_tokens or 0, failure)


def _failure(status: int, body: object) -> Failure:
    said = str(body).lower()
    if "insufficient_quota" in said or (status == 429 and re.search("per.day", said)):
        return Failure.QUOTA
    if status in (400, 403) and re.search("moderation|flagged|content_(filter|policy)", said):
        return Failure.BLOCKED
    if status == 400 and re.search("context.(length|size|window)", said):
        return Failure.INPUT_TOO_LONG
    return failure_for_status(status)


def _fewest_tokens(prompt: Prompt) -> int:
    """A floor for any tokenizer: one a word, and more for the long runs of unspaced scripts."""
    words = f"{prompt.system} {prompt.user}".split()
    return len(words) + sum(sum(map(str.isalnum, word)) // 16 for word in words if len(word) >= 16)
