"""litellm: loading it, pointing it at a route, and putting its errors into words."""

import asyncio
import functools
import importlib
import os
import re
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx

from leadline.contracts.errors import InvalidInput
from leadline.runtime.models.routes import PUBLIC_URLS, Route
from leadline.runtime.urls import Guard

_COMPATIBLE = "hosted_vllm"
"""litellm's plainest OpenAI format. It takes an httpx client, and adds no account headers from the environment."""
_OWN_FORMATS = ("anthropic", "gemini", "deepseek")
_MAX_REPLY_BYTES = 32 * 2**20
_SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET|PASSWORD")
_ADVICE = {
    401: "refused the API key. Check the key",
    402: "has no credit left. Check the account with its provider",
    403: "refused the API key. Check the key",
    404: "was not found. Check its name and base URL",
    408: "did not answer in time. Try again",
    429: "is over its rate limit or quota. Try again later",
}


@functools.cache
def _import_litellm() -> Any:
    # Left alone, litellm downloads tables on import and reads any .env file that it finds.
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    litellm: Any = importlib.import_module("litellm")
    litellm.disable_hf_tokenizer_download = True
    litellm.suppress_debug_info = True
    litellm.turn_off_message_logging = True
    litellm.enable_anthropic_prompt_caching = True
    # It sets context variables, and Python 3.11 crashes if that interrupts another `set`. Each stream is closed anyway.
    litellm.CustomStreamWrapper.__del__ = lambda _: None
    return litellm


async def load() -> Any:
    """litellm takes seconds and 250 MB to import, so that happens on demand and off the event loop."""
    return _import_litellm() if _import_litellm.cache_info().currsize else await asyncio.to_thread(_import_litellm)


@asynccontextmanager
async def reaching(route: Route, guard: Guard) -> AsyncIterator[dict[str, Any]]:
    """The arguments that take a litellm call along the route."""
    litellm = await load()
    provider, base_url = route.provider, route.base_url
    # litellm takes any part of a name for a provider or a mode, and calls on some providers by itself.
    parts = set(route.model.lower().split("/")[:-1]) - PUBLIC_URLS.keys()
    if route.own_name and parts & {"responses", *litellm.provider_list}:
        raise Failure(route, InvalidInput("A request cannot name that provider. Check ai_model."))
    if provider == "ollama":
        # litellm's own Ollama client blocks the event loop to look the model up.
        provider, base_url = _COMPATIBLE, f"{str(base_url).rstrip('/').removesuffix('/v1')}/v1"
    elif route.own_url and provider not in _OWN_FORMATS:
        provider = _COMPATIBLE
    elif base_url and not provider and route.model.partition("/")[0] not in litellm.provider_list:
        provider = "openai"
    arguments: dict[str, Any] = {
        "model": f"{provider}/{route.model}" if provider else route.model,
        "api_base": base_url,
        # Given no key, litellm would send one from the environment.
        "api_key": route.key or ("none" if base_url else None),
        "max_retries": 0,
        # Some reasoning models refuse a temperature.
        "drop_params": True,
    }
    if not route.own_url:
        yield arguments
        return
    # For some models litellm ignores the client that it is given. Only the guarded client knows this scheme.
    hooks = {"request": [_restore_scheme], "response": [_limit_size]}
    async with guard.client(event_hooks=hooks) as client:
        handler = litellm.llms.custom_httpx.http_handler.AsyncHTTPHandler(client=client, follow_redirects=False)
        yield arguments | {"api_base": f"guarded-{base_url}", "client": handler}


async def _restore_scheme(request: httpx.Request) -> None:
    request.url = request.url.copy_with(scheme=request.url.scheme.removeprefix("guarded-"))
    request.headers["accept-encoding"] = "identity"


async def _limit_size(response: httpx.Response) -> None:
    """A caller's server cannot fill this one's memory, with an endless line or by compression."""
    response.headers.pop("content-encoding", None)
    response.stream = _Limited(response.stream)


class _Limited(httpx.AsyncByteStream):
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        left = _MAX_REPLY_BYTES
        async for piece in self._stream:
            if (left := left - len(piece)) < 0:
                raise httpx.DecodingError(f"The reply is longer than {_MAX_REPLY_BYTES // 2**20} MiB.")
            yield piece

    async def aclose(self) -> None:
        await self._stream.aclose()


class Failure(Exception):
    """One try that failed. Its text is fit to show: providers quote the request in their errors, key included."""

    def __init__(self, route: Route, error: Exception) -> None:
        self.status: int = 408 if isinstance(error, TimeoutError) else getattr(error, "status_code", None) or 500
        wait = (getattr(error, "litellm_response_headers", None) or {}).get("retry-after", "")
        self.retry_after = float(wait) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", wait) else 0.0
        super().__init__(f"The model {route.name} {self._in_words(route, error)}")

    def _in_words(self, route: Route, error: Exception) -> str:
        if self.status in _ADVICE:
            return f"{_ADVICE[self.status]}."
        causes = _causes(error)
        if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in causes):
            return "has a certificate that is not trusted. Check its base URL, or name your authority in SSL_CERT_FILE."
        if any(isinstance(cause, httpx.ConnectError) for cause in causes):
            return "cannot be reached. Check its base URL, and that its server is running."
        if refusal := next((cause for cause in causes if isinstance(cause, InvalidInput)), None):
            self.status = refusal.status
            return f"cannot be used. {refusal.message}"
        if "Provider NOT provided" in (reason := str(error)):
            prefixes = ", ".join(f"{name}/" for name in (*PUBLIC_URLS, "ollama"))
            return f"names no provider. Start it with one of {prefixes}, or give a base URL."
        held = [value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name) and len(value) > 7]
        for secret in filter(None, [route.key, *held]):
            reason = reason.replace(secret, "***")
        reason = re.sub(r"litellm\.\w+: ", "", reason)
        return f"failed: {reason.strip()[:300]}"


def _causes(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain
