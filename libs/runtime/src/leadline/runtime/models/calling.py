"""One call to a model: within the quota, retried, bounded in time and traced."""

import asyncio
import random
from asyncio import sleep
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import structlog
from opentelemetry import trace

from leadline.contracts.endpoints import Tuning
from leadline.contracts.errors import LeadlineError, ModelFailed
from leadline.runtime.models.routes import Route
from leadline.runtime.models.tokens import Message, Quota, Tool, Usage, count_text, count_tokens
from leadline.runtime.models.wire import Failure, load, reaching
from leadline.runtime.settings import Settings
from leadline.runtime.telemetry import tracer
from leadline.runtime.urls import Guard

log = structlog.get_logger(__name__)

T = TypeVar("T")

_USUAL_REPLY = 4000
_LONGEST_REPLY = 32_000
_LONGEST_WAIT = 10.0
_EMBEDDING_BATCH = 10
"""The most that every provider takes at once."""


@dataclass(frozen=True)
class Completion:
    message: Message
    cut_off: bool
    model_name: str
    input_tokens: int
    output_tokens: int


@dataclass
class _Call:
    settings: Settings
    tuning: Tuning
    prompt_tokens: int
    spent: Usage = field(default_factory=Usage)
    """By all of its tries."""
    deadline: float = 0.0

    async def tried(self, routes: Sequence[Route], attempt: Callable[[Route], Awaitable[T]]) -> T:
        """Each route in turn, and again after an error that may pass."""
        now, failures = asyncio.get_running_loop().time, []
        time_limit = self.tuning.time_limit or self.settings.model_time_limit
        retries = self.settings.model_retries if self.tuning.retries is None else self.tuning.retries
        self.deadline = now() + time_limit
        for route in routes:
            trace.get_current_span().set_attribute("gen_ai.response.model", route.name)
            for number in range(retries + 1):
                try:
                    return await attempt(route)
                except Failure as error:
                    failure = error
                log.warning("model call failed", model=route.name, status=failure.status)
                if now() >= self.deadline:
                    raise ModelFailed(f"The model {route.name} did not finish in {time_limit:g} seconds. Try again.")
                pause = max(failure.retry_after, min(0.5 * 2**number, 8) * random.uniform(0.75, 1))
                may_pass = failure.status == 429 or failure.status >= 500
                if not may_pass or number == retries or pause > min(_LONGEST_WAIT, self.deadline - now()):
                    break
                await sleep(pause)
            failures.append(str(failure))
        raise ModelFailed(" Its fallback failed too. ".join(failures))

    async def wait(self, route: Route, step: Awaitable[T]) -> T:
        """For the model's next sign of life."""
        silence = asyncio.get_running_loop().time() + (self.tuning.timeout or self.settings.model_timeout)
        try:
            async with asyncio.timeout_at(min(silence, self.deadline)):
                return await step
        except Exception as error:
            raise Failure(route, error) from None


@dataclass(frozen=True)
class _Model:
    routes: Sequence[Route]
    tuning: Tuning
    settings: Settings
    quota: Quota | None = None

    @property
    def name(self) -> str:
        return self.routes[0].name

    @asynccontextmanager
    async def _calling(self, operation: str, expected: Usage) -> AsyncIterator[_Call]:
        call = _Call(self.settings, self.tuning, expected.input_tokens)
        attributes = {
            "gen_ai.operation.name": operation,
            "gen_ai.provider.name": self.routes[0].provider or self.name.partition("/")[0],
            "gen_ai.request.model": self.name,
        }
        # An error's text may quote the prompt, so the span gets only its code.
        with tracer.start_as_current_span(
            "model", None, trace.SpanKind.CLIENT, attributes, record_exception=False, set_status_on_exception=False
        ) as span:
            try:
                async with AsyncExitStack() as stack:
                    if self.quota:
                        await stack.enter_async_context(self.quota.reserving(expected, call.spent))
                    await load()
                    yield call
            except LeadlineError as error:
                span.set_status(trace.StatusCode.ERROR, error.code)
                raise
            finally:
                span.set_attributes({f"gen_ai.usage.{name}": count for name, count in vars(call.spent).items()})


class LanguageModel(_Model):
    async def complete(
        self,
        messages: Sequence[Message],
        tools: Sequence[Tool] = (),
        on_text: Callable[[str], Awaitable[None]] | None = None,
        on_reset: Callable[[], Awaitable[None]] | None = None,
        temperature: float | None = None,
        max_tokens: int | None = None,
        may_call: bool = True,
    ) -> Completion:
        """Streams one reply. `on_reset` is awaited when another try starts over after text was streamed.

        An endpoint's own max_tokens replaces the argument, as only its administrator knows how long it thinks.
        """
        max_tokens = self.tuning.max_tokens or max_tokens
        request = {
            "messages": list(messages),
            "tools": list(tools) or None,
            "tool_choice": "none" if tools and not may_call else None,
            "temperature": self.tuning.temperature if temperature is None else temperature,
            "max_tokens": max_tokens,
        }
        has_spoken = False

        async def attempt(route: Route) -> Completion:
            nonlocal has_spoken
            if has_spoken and on_reset:
                await on_reset()
            has_spoken, reply = False, _Reply(call, route, max_tokens or _LONGEST_REPLY)
            async with aclosing(reply.stream(request)) as texts:
                async for text in texts:
                    has_spoken = True
                    if on_text:
                        await on_text(text)
            return reply.completion

        async with self._calling("chat", Usage(count_tokens(messages, tools), max_tokens or _USUAL_REPLY)) as call:
            return await call.tried(self.routes, attempt)


class _Reply:
    """One try, which is charged however it ends."""

    completion: Completion

    def __init__(self, call: _Call, route: Route, max_tokens: int) -> None:
        self._call, self._route = call, route
        # Generous, since it counts estimates. It stops a server that ignores max_tokens.
        self._longest = 3 * max_tokens + 1000
        self._usage = Usage(call.prompt_tokens)

    async def stream(self, request: dict[str, Any]) -> AsyncGenerator[str, None]:
        litellm, call, route, chunks = await load(), self._call, self._route, []
        try:
            async with reaching(route, Guard(call.settings.private_hosts)) as arguments:
                opening = litellm.acompletion(
                    **arguments, **request, stream=True, stream_options={"include_usage": True}
                )
                async with aclosing(await call.wait(route, opening)) as stream:
                    while not self._runs_on and (chunk := await call.wait(route, anext(stream, None))) is not None:
                        chunks.append(chunk)
                        if text := self._count(chunk):
                            yield text
            self._assemble(litellm, chunks, is_reported=any(getattr(c, "usage", None) for c in stream.chunks))
        except Failure as failure:
            if not chunks and failure.status != 408:
                self._usage = Usage()
            raise
        finally:
            call.spent.input_tokens += self._usage.input_tokens
            call.spent.output_tokens += self._usage.output_tokens

    @property
    def _runs_on(self) -> bool:
        return self._usage.output_tokens > self._longest

    def _count(self, chunk: Any) -> str | None:
        if not chunk.choices:
            return None
        delta = chunk.choices[0].delta
        parts = [delta.content, getattr(delta, "reasoning_content", None)]
        parts += [tool_call.function.arguments for tool_call in delta.tool_calls or ()]
        self._usage.output_tokens += max(1, count_text("".join(filter(None, parts))))
        return delta.content  # type: ignore[no-any-return]

    def _assemble(self, litellm: Any, chunks: list[Any], is_reported: bool) -> None:
        try:
            whole = litellm.stream_chunk_builder(chunks)
            [choice] = whole.choices
        except Exception:
            raise Failure(self._route, ValueError("its reply is empty or cannot be read.")) from None
        cut_off = self._runs_on or choice.finish_reason in ("length", "content_filter")
        if is_reported and not self._runs_on and whole.usage.prompt_tokens > 0:
            self._usage = Usage(whole.usage.prompt_tokens, max(0, whole.usage.completion_tokens))
        message = choice.message.model_dump(exclude_none=True)
        self.completion = Completion(message, cut_off, self._route.name, **vars(self._usage))


class Embedder(_Model):
    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        vectors: list[list[float]] = []
        for start in range(0, len(texts), _EMBEDDING_BATCH):
            vectors += await self._embed(list(texts[start : start + _EMBEDDING_BATCH]))
        return vectors

    async def _embed(self, texts: list[str]) -> list[list[float]]:
        async def attempt(route: Route) -> list[list[float]]:
            litellm = await load()
            async with reaching(route, Guard(self.settings.private_hosts)) as arguments:
                reply = await call.wait(route, litellm.aembedding(**arguments, input=texts))
            call.spent.input_tokens += max(0, getattr(reply.usage, "prompt_tokens", 0) or 0) or call.prompt_tokens
            if len(reply.data) != len(texts):
                raise Failure(route, ValueError(f"it gave {len(reply.data)} vectors for {len(texts)} texts."))
            return [item["embedding"] for item in sorted(reply.data, key=lambda item: item["index"])]

        async with self._calling("embeddings", Usage(sum(map(count_text, texts)))) as call:
            return await call.tried(self.routes, attempt)
