"""What went wrong at a provider, as a code and a message that says what to do."""

import re
from typing import Any

from mnote import limits
from mnote.errors import MNoteError
from mnote.gateway.provider import Provider
from mnote.store.database import storable

_QUOTING = " It said: "
_BAD_KEY = r"invalid_api_key|api.key.(is.)?(not.valid|invalid|expired)|valid api key"
_NO_CREDIT = r"insufficient_quota|credit balance|insufficient (balance|credits)"
_OVERFLOW = (
    r"context.(length|size|window)|(prompt|input) (is )?too long|maximum number of tokens"
    r"|input token count|(prompt|input) length|length of the messages|model token limit"
)
_NO_TOOLS = r"not support (tool|function)|support tool use|--jinja|enable-auto-tool-choice"
_NO_MODEL = (
    r"model_not_found|(invalid|unknown|no such) model|not a valid model|no models? loaded"
    r"|model\b.{0,200}\b(not found|not exist)|not_found_error model"
)


class ProviderFailed(MNoteError):
    status, code = 502, "provider_failed"

    def __init__(self, code: str, cause: str, advice: str, *, passing: bool = False) -> None:
        """A `passing` failure is worth another try."""
        super().__init__(f"{cause} {advice}", code=code)
        self.cause = cause
        self.passing = passing
        self.retry_after: float | None = None
        self.said = advice.partition(_QUOTING)[2]  # the provider's own words
        self.values["said"] = self.said

    def naming(self, **values: object) -> "ProviderFailed":
        self.values |= values
        return self


def refusal(provider: Provider, status: int | None, body: Any) -> ProviderFailed:
    """`status` is None for an error inside a stream. Words decide where statuses disagree."""
    label, said, inner_status = _read_error(body)
    status = status or inner_status or 500
    return _refusal(provider, status, label, said).naming(model=provider.model, status=status)


def _refusal(provider: Provider, status: int, label: str, said: str) -> ProviderFailed:
    name, model = provider.name, provider.model
    said = " ".join(storable(provider.redact(said)).split())[: limits.PROVIDER_ERROR_CHARS]
    quote = f"{_QUOTING}“{said}”" if said else ""

    def mentions(pattern: str) -> bool:
        return bool(re.search(pattern, f"{label} {said}", re.IGNORECASE))

    if status == 401 or mentions(_BAD_KEY):
        return _bad_key(provider)
    if status == 402 or mentions(_NO_CREDIT):
        advice = f"Add credit there, or choose another provider in Settings.{quote}"
        return ProviderFailed("no_credit", f"{name} says the account is out of credit.", advice)
    if status == 429:
        cause = f"{name} is limiting the rate of requests."
        advice = f"Wait a little and send again, or check your plan's limits.{quote}"
        return ProviderFailed("rate_limited", cause, advice, passing=True)
    if status == 413 or mentions(_OVERFLOW):
        cause = f"The conversation does not fit the context window of {model}."
        advice = f"Start a new conversation, or {provider.preset.context_hint}.{quote}"
        return ProviderFailed("context_overflow", cause, advice)
    if mentions(_NO_TOOLS):
        cause = f"{name} does not let {model} call tools, which Page AI needs to work on files."
        return ProviderFailed("no_tools", cause, f"Choose another model in Settings.{quote}")
    if model and status < 500 and mentions(_NO_MODEL):
        advice = f"Choose one from its list in Settings.{quote}"
        return ProviderFailed("unknown_model", f"{name} has no model “{model}”.", advice)
    if status in (404, 405) or status < 400:
        return not_an_api(provider, f"HTTP {status}", quote)
    if status == 408 or status >= 500:
        cause = f"{name} is overloaded or failing (HTTP {status})."
        advice = f"Try again in a moment.{quote}"
        return ProviderFailed("provider_unavailable", cause, advice, passing=True)
    cause = f"{name} refused the request (HTTP {status})."
    advice = "Check that your key may use this model." if status == 403 else "Try another model."
    return ProviderFailed("provider_refused", cause, advice + quote)


def unreachable(provider: Provider, why: str, *, passing: bool) -> ProviderFailed:
    cause = f"MNote could not connect to {provider.base_url} ({why})."
    failure = ProviderFailed("no_connection", cause, provider.preset.start_hint, passing=passing)
    return failure.naming(address=provider.base_url)


def untrusted(provider: Provider) -> ProviderFailed:
    cause = f"MNote could not make a secure connection to {provider.base_url}."
    advice = (
        "If that server speaks plain HTTP, write http:// in its address. "
        "If it has its own certificate authority, name that file in SSL_CERT_FILE."
    )
    return ProviderFailed("tls_failed", cause, advice)


def bad_certificates(error: OSError) -> ProviderFailed:
    cause = f"The trusted certificates cannot be loaded: {error.strerror}."
    advice = "Check SSL_CERT_FILE, then start MNote again."
    return ProviderFailed("bad_certificates", cause, advice)


def bad_proxy() -> ProviderFailed:
    cause = "The proxy could not be used."
    advice = "Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY, then start MNote again."
    return ProviderFailed("proxy_failed", cause, advice)


def not_an_api(provider: Provider, sign: str, quote: str = "") -> ProviderFailed:
    cause = f"{provider.base_url} did not answer as an OpenAI-compatible API does ({sign})."
    advice = f"Check the address in Settings; it usually ends in /v1.{quote}"
    return ProviderFailed("not_an_api", cause, advice).naming(address=provider.base_url)


def cut_off(provider: Provider) -> ProviderFailed:
    cause = f"{provider.name} broke off before the reply was complete."
    advice = "Nothing in that reply was carried out. Send the message again."
    return ProviderFailed("reply_cut", cause, advice, passing=True)


def too_long(provider: Provider) -> ProviderFailed:
    cause = f"{provider.model} reached its length limit, so the reply is incomplete."
    advice = (
        "Nothing in it was carried out. "
        f"Ask for less at a time, start a new conversation, or {provider.preset.context_hint}."
    )
    return ProviderFailed("reply_too_long", cause, advice)


def filtered(provider: Provider) -> ProviderFailed:
    cause = f"{provider.name} stopped the reply with its content filter."
    advice = "Nothing in it was carried out. Reword the request, or choose another model."
    return ProviderFailed("reply_filtered", cause, advice)


def _bad_key(provider: Provider) -> ProviderFailed:
    """The provider's own words are left out, since they often quote a part of the key."""
    if not provider.key:
        advice = "Enter one in Settings."
        return ProviderFailed("bad_key", f"{provider.name} needs an API key.", advice)
    advice = "Copy it again, or make a new one, and enter it in Settings."
    if provider.key_from_environment:
        advice = "Correct OPENAI_API_KEY and start MNote again."
    return ProviderFailed("bad_key", f"{provider.name} refused the API key.", advice)


def _read_error(body: Any) -> tuple[str, str, int | None]:
    """The error's type and code, its message, and the status that it names, from any shape."""
    if isinstance(body, list) and body:
        body = body[0]
    error = (body.get("error") or body) if isinstance(body, dict) else body
    if not isinstance(error, dict):
        text = str(error or "")
        return "", "" if text.lstrip().startswith("<") else text, None
    said = str(error.get("message") or error.get("detail") or "")
    kind = error.get("type")
    if isinstance(metadata := error.get("metadata"), dict):
        kind = metadata.get("error_type") or kind
        said += f": {metadata['raw']}" if metadata.get("raw") else ""
    code = error.get("code")
    status = code if isinstance(code, int) and 400 <= code < 600 else None
    return f"{code or ''} {kind or ''}", said, status
