"""Every call to a language model goes through here, and so through litellm."""

import asyncio
import functools
import importlib
import json
import os
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from leadline.contracts.access import SERVICE
from leadline.contracts.endpoints import Agent, OwnModel
from leadline.contracts.errors import ModelFailed
from leadline.contracts.identity import RESOLVE_MODEL_ENDPOINT, ModelEndpoint
from leadline.contracts.wire import Nothing
from leadline.runtime.bus import Bus
from leadline.runtime.patience import call_patiently
from leadline.runtime.settings import Settings
from leadline.runtime.telemetry import tracer

Message = dict[str, Any]
"""In OpenAI's format, and kept whole: providers want their own extra fields back."""

_ADVICE = {
    401: "refused the API key. Check the key",
    403: "refused the API key. Check the key",
    404: "was not found. Check its name and base URL",
    408: "did not answer in time. Try again",
    429: "is over its rate limit or quota. Try again later",
}


@dataclass(frozen=True)
class Completion:
    message: Message
    cut_off: bool
    model_name: str
    input_tokens: int
    output_tokens: int


@dataclass(frozen=True)
class LanguageModel:
    endpoint: ModelEndpoint
    timeout: float

    @property
    def name(self) -> str:
        return self.endpoint.model

    async def complete(
        self,
        messages: Sequence[Message],
        tools: Sequence[dict[str, Any]] = (),
        on_text: Callable[[str], Awaitable[None]] | None = None,
        on_reset: Callable[[], Awaitable[None]] | None = None,
        temperature: float | None = None,
        max_tokens: int | None = None,
        may_call: bool = True,
    ) -> Completion:
        offered = list(tools) if may_call else []
        return await complete(self.endpoint, list(messages), offered, on_text, self.timeout, temperature)


class Embedder:
    name: str

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        raise NotImplementedError


async def find(
    bus: Bus, settings: Settings, agent: Agent, user_id: str, own: OwnModel | None = None
) -> LanguageModel | None:
    endpoint = (await call_patiently(bus, RESOLVE_MODEL_ENDPOINT, Nothing(), SERVICE)).endpoint
    return LanguageModel(endpoint, settings.model_timeout) if endpoint else None


async def find_embedder(bus: Bus, settings: Settings, user_id: str) -> Embedder | None:
    return None


def count_tokens(messages: Sequence[Message], tools: Sequence[dict[str, Any]] = ()) -> int:
    return len(json.dumps([messages, tools], ensure_ascii=False).encode()) // 3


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
    return litellm


async def load() -> Any:
    """litellm takes seconds and 250 MB to import, so that happens on demand and off the event loop."""
    return await asyncio.to_thread(_import_litellm)


async def complete(
    endpoint: ModelEndpoint,
    messages: list[Message],
    tools: list[dict[str, Any]],
    on_text: Callable[[str], Awaitable[None]] | None,
    timeout: float,
    temperature: float | None = None,
) -> Completion:
    """Streams one reply. `timeout` bounds each silence."""
    litellm = await load()
    key = endpoint.api_key.get_secret_value() if endpoint.api_key else None
    chunks = []
    with tracer.start_as_current_span("model", attributes={"model": endpoint.model}, record_exception=False):
        try:
            async with asyncio.timeout(timeout) as silence:
                stream = await litellm.acompletion(
                    model=endpoint.model,
                    api_base=endpoint.base_url,
                    # Local servers need no key, but the client insists on one.
                    api_key=key or ("none" if endpoint.base_url else None),
                    messages=messages,
                    tools=tools or None,
                    stream=True,
                    max_retries=1,
                    temperature=temperature,
                    # Some reasoning models refuse a temperature.
                    drop_params=True,
                )
                async for chunk in stream:
                    silence.reschedule(asyncio.get_running_loop().time() + timeout)
                    chunks.append(chunk)
                    if on_text and chunk.choices and (text := chunk.choices[0].delta.content):
                        await on_text(text)
            choice = litellm.stream_chunk_builder(chunks).choices[0]
        except Exception as error:
            raise _failure(endpoint.model, error, key) from None
    message = choice.message.model_dump(exclude_none=True)
    used = count_tokens(messages, tools), count_tokens([message])
    return Completion(message, choice.finish_reason == "length", endpoint.model, *used)


def _failure(model: str, error: Exception, key: str | None) -> ModelFailed:
    status = 408 if isinstance(error, TimeoutError) else getattr(error, "status_code", 0)
    if status in _ADVICE:
        return ModelFailed(f"The model {model} {_ADVICE[status]}.")
    # Providers quote the request in their errors, key included.
    reason = str(error).replace(key, "***") if key else str(error)
    return ModelFailed(f"The model {model} failed: {reason.strip()[:300]}")
