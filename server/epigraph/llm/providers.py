"""From settings to a provider. An SDK takes a second to import, so only the one in use is."""

from urllib.parse import urlsplit

from pydantic import SecretStr

from epigraph.core.errors import EpigraphError, ErrorCode
from epigraph.llm.model import Provider
from epigraph.settings import Settings

DEFAULT_MODEL = "gemini:gemini-3.8-flash"


def chosen_model(settings: Settings) -> str | None:
    return settings.model or (DEFAULT_MODEL if settings.gemini_api_key else None)


def connect(choice: str, settings: Settings, *, variable: str) -> Provider:
    """`choice` is `vendor:name`, as read from the environment variable `variable`."""
    vendor, _, name = (part.strip() for part in choice.partition(":"))
    if vendor not in ("gemini", "openai") or not name:
        raise _misconfigured(f"{variable} must be gemini:NAME or openai:NAME.")

    if vendor == "gemini":
        _check_address(settings.gemini_base_url, "GOOGLE_GEMINI_BASE_URL")
        key = _key(settings.gemini_api_key, "GEMINI_API_KEY")
        if not key:
            raise _misconfigured(f"{variable} names a Gemini model: set GEMINI_API_KEY.")
        from epigraph.llm.gemini import Gemini

        return Gemini(name, key, settings)

    _check_address(settings.openai_base_url, "OPENAI_BASE_URL")
    key = _key(settings.openai_api_key, "OPENAI_API_KEY")
    if not key and not settings.openai_base_url:
        raise _misconfigured(
            f"{variable} names an OpenAI model: set OPENAI_API_KEY, "
            "or OPENAI_BASE_URL for a local server."
        )
    from epigraph.llm.openai_compatible import OpenAICompatible

    # The SDK insists on a key, though local servers ignore it.
    return OpenAICompatible(name, key or "unused", settings)


def _key(secret: SecretStr | None, variable: str) -> str:
    key = secret.get_secret_value().strip() if secret else ""
    if not (key.isascii() and key.isprintable()):
        raise _misconfigured(f"{variable} holds a character that no key has. Copy it again.")
    return key


def _check_address(url: str | None, variable: str) -> None:
    if url is None:
        return
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable():
        raise _misconfigured(f"{variable} must be an address such as http://localhost:11434/v1.")


def _misconfigured(message: str) -> EpigraphError:
    return EpigraphError(ErrorCode.MODEL_NOT_CONFIGURED, message, rule="model-settings")
