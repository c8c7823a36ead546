"""Logs and traces. Code records spans here; `export` decides what of them may leave the process."""

import os
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from opentelemetry import baggage, context, propagate, trace
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import Span, SpanProcessor, TracerProvider
from opentelemetry.sdk.trace.sampling import ALWAYS_OFF, ALWAYS_ON

from leadline.runtime.telemetry import export, logs

tracer = trace.get_tracer(export.SCOPE)

_FLUSH_SECONDS = 3.0
_destinations: list[SpanProcessor] = []


def configure(name: str, log_file: Path | None = None) -> None:
    logs.configure(log_file)
    _destinations.extend(export.destinations())
    # With nowhere to go, a span is only its ids. Otherwise no caller's header decides what is recorded.
    sampler = ALWAYS_OFF if not _destinations else None if os.environ.get("OTEL_TRACES_SAMPLER") else ALWAYS_ON
    resource = Resource.create({"service.name": os.environ.get("OTEL_SERVICE_NAME") or name})
    provider = TracerProvider(sampler, resource, shutdown_on_exit=False)
    provider.add_span_processor(export.Redactor(_destinations))
    trace.set_tracer_provider(provider)


def close() -> None:
    """Sends what is still queued, and gives up on a destination that takes too long."""
    threads = [threading.Thread(target=item.shutdown, daemon=True) for item in _destinations]
    deadline = time.monotonic() + _FLUSH_SECONDS
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))


def trace_id(carrier: Mapping[str, str] | None = None) -> str:
    """Of the current trace, or of one that was stored."""
    span = trace.get_current_span(None if carrier is None else propagate.extract(carrier))
    return trace.format_trace_id(span.get_span_context().trace_id)


@contextmanager
def within(scope: context.Context) -> Iterator[None]:
    """Giving a span its parent is not enough: the spans below it would lose the labels."""
    token = context.attach(scope)
    try:
        yield
    finally:
        context.detach(token)


@contextmanager
def agent_span(
    name: str, user_id: str, project_id: str, session_id: str = "", carrier: Mapping[str, str] | None = None
) -> Iterator[trace.Span]:
    """An agent's work for a user. The outermost one names the trace, and labels every span below it, in any service."""
    scope = context.get_current() if carrier is None else baggage.clear(propagate.extract(carrier))
    is_root = bool(_destinations) and baggage.get_baggage(export.AGENT, scope) is None
    if is_root:
        for key, value in zip(export.LABELS, (name, user_id, project_id, session_id), strict=True):
            scope = baggage.set_baggage(key, value, scope) if value else scope
    with within(scope), tracer.start_as_current_span(name, attributes={export.IS_ROOT: is_root}) as span:
        yield span


def score(name: str, passed: bool) -> None:
    """Scores the current span. One failure is not made good by a later pass."""
    if isinstance(span := trace.get_current_span(), Span):
        key = export.SCORE + name
        span.set_attribute(key, passed and (span.attributes or {}).get(key) is not False)


@contextmanager
def scored(name: str, failure: type[Exception]) -> Iterator[None]:
    try:
        yield
    except failure:
        score(name, False)
        raise
    score(name, True)


def note_feedback(verdict: str, turn_id: str, of_trace: str, asked_at: datetime) -> None:
    """A score for an earlier trace. It is sent only if the current span, and so its write, succeeds."""
    values = (verdict, turn_id, of_trace, asked_at.isoformat())
    trace.get_current_span().set_attributes(dict(zip(export.FEEDBACK, values, strict=True)))
