"""The one way out of the process for spans: only what is listed here goes, whatever was recorded."""

import os
import re
from collections.abc import Sequence

import structlog
from opentelemetry import baggage
from opentelemetry.context import Context
from opentelemetry.sdk.trace import ReadableSpan, Span, SpanProcessor
from opentelemetry.trace import Status

log = structlog.get_logger(__name__)

SCOPE = "leadline"
SCORE = "score."
AGENT = "agent.name"
IS_ROOT = "agent.is_root"
LABELS = (AGENT, "user.id", "project.id", "session.id")
FEEDBACK = ("feedback.verdict", "feedback.turn_id", "feedback.trace_id", "feedback.asked_at")

_TEXTS = frozenset(
    {*LABELS, *FEEDBACK}
    | {"http.request.method", "http.route", "url.scheme", "error.type"}
    | {"turn.id", "tool.name", "tool.error", "prompt.layers", "query.written_by"}
    | {"db.system.name", "db.query.summary"}
    | {"gen_ai.operation.name", "gen_ai.provider.name", "gen_ai.request.model", "gen_ai.response.model"}
)
"""Attributes that hold names and never data. Of the others, only counts and flags go."""
_ERROR_CODE = re.compile(r"[a-z_]{1,40}")


def redacted(span: ReadableSpan, extra: dict[str, str | bool] | None = None) -> ReadableSpan:
    """An exception's message may quote data, so only its type stays, or an error's code."""
    kept = {key: value for key, value in (span.attributes or {}).items() if key in _TEXTS or isinstance(value, int)}
    for event in span.events:
        if kind := (event.attributes or {}).get("exception.type"):
            kept["error.type"] = kind
    code = span.status.description
    return ReadableSpan(
        span.name,
        span.context,
        span.parent,
        span.resource,
        kept | (extra or {}),
        kind=span.kind,
        status=Status(span.status.status_code, code if code and _ERROR_CODE.fullmatch(code) else None),
        start_time=span.start_time,
        end_time=span.end_time,
        instrumentation_scope=span.instrumentation_scope,
    )


def _scope(span: ReadableSpan) -> str:
    return span.instrumentation_scope.name if span.instrumentation_scope else ""


class Redactor(SpanProcessor):
    """Its destinations only queue a span, and send it from threads of their own."""

    def __init__(self, destinations: Sequence[SpanProcessor]) -> None:
        self._destinations = destinations

    def on_start(self, span: Span, parent_context: Context | None = None) -> None:
        if _scope(span) == SCOPE:
            span.set_attributes({k: str(v) for k, v in baggage.get_all(parent_context).items() if k in LABELS})

    def on_end(self, span: ReadableSpan) -> None:
        if _scope(span) in (SCOPE, "fastapi"):
            clean = redacted(span)
            for destination in self._destinations:
                destination.on_end(clean)


def destinations() -> list[SpanProcessor]:
    """Those that the environment names. No other's library is even imported."""
    found = [_collector()]
    if os.environ.get("LANGFUSE_PUBLIC_KEY") or os.environ.get("LANGFUSE_SECRET_KEY"):
        from leadline.runtime.telemetry.to_langfuse import ToLangfuse

        try:
            found.append(ToLangfuse())
        except ValueError as error:
            log.warning("nothing is sent to Langfuse", reason=str(error))
    return [item for item in found if item]


def _collector() -> SpanProcessor | None:
    def setting(name: str) -> str:
        return os.environ.get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or os.environ.get(f"OTEL_EXPORTER_OTLP_{name}", "")

    exporters = os.environ.get("OTEL_TRACES_EXPORTER") or ("otlp" if setting("ENDPOINT") else "")
    if "otlp" not in exporters.lower():
        return None
    if setting("PROTOCOL") not in ("", "http/protobuf"):
        log.warning("no traces are exported", reason="The OTLP protocol must be http/protobuf, usually on port 4318.")
        return None
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    return BatchSpanProcessor(OTLPSpanExporter())
