"""Agents' spans and scores, in Langfuse's terms. Its SDK is handed redacted spans and sees no others."""

import json
import os
from datetime import datetime

from langfuse import Langfuse
from langfuse import LangfuseOtelSpanAttributes as Key
from opentelemetry.sdk.trace import ReadableSpan, SpanProcessor, SynchronousMultiSpanProcessor, TracerProvider
from opentelemetry.sdk.trace.sampling import ALWAYS_ON
from opentelemetry.trace import StatusCode, format_span_id, format_trace_id

from leadline.runtime.telemetry.export import AGENT, FEEDBACK, IS_ROOT, SCORE, redacted


def connect(inlet: SynchronousMultiSpanProcessor | None = None) -> Langfuse:
    """The host must be named, since the SDK would otherwise choose its cloud."""
    host = os.environ.get("LANGFUSE_BASE_URL") or os.environ.get("LANGFUSE_HOST")
    if not (host and os.environ.get("LANGFUSE_PUBLIC_KEY") and os.environ.get("LANGFUSE_SECRET_KEY")):
        raise ValueError("Langfuse needs all of LANGFUSE_BASE_URL, LANGFUSE_PUBLIC_KEY and LANGFUSE_SECRET_KEY.")
    provider = TracerProvider(ALWAYS_ON, shutdown_on_exit=False, active_span_processor=inlet)
    # The SDK's exporter reads these too, and would present the collector's credentials to Langfuse.
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OTEL_EXPORTER_OTLP_")}
    try:
        return Langfuse(base_url=host, tracer_provider=provider, should_export_span=lambda _: True)
    finally:
        os.environ.update(hidden)


class ToLangfuse(SpanProcessor):
    def __init__(self) -> None:
        self._inlet = SynchronousMultiSpanProcessor()  # type: ignore[no-untyped-call]
        self._client = connect(self._inlet)

    def on_end(self, span: ReadableSpan) -> None:
        attributes = span.attributes or {}
        if FEEDBACK[0] in attributes and span.status.status_code is not StatusCode.ERROR:
            verdict, turn_id, trace_id, asked_at = (str(attributes[key]) for key in FEEDBACK)
            # With the same id and time, it replaces the one before.
            self._client.create_score(
                name="user_feedback",
                value=verdict,
                data_type="CATEGORICAL",
                trace_id=trace_id,
                score_id=f"feedback-{turn_id}",
                timestamp=datetime.fromisoformat(asked_at),
            )
        if AGENT not in attributes or span.context is None:
            return
        self._inlet.on_end(redacted(span, _terms(span)))
        for key in (key for key in attributes if key.startswith(SCORE)):
            self._client.create_score(
                name=key.removeprefix(SCORE),
                value=float(attributes[key] is True),
                data_type="BOOLEAN",
                trace_id=format_trace_id(span.context.trace_id),
                observation_id=format_span_id(span.context.span_id),
            )

    def shutdown(self) -> None:
        self._client.shutdown()


def _terms(span: ReadableSpan) -> dict[str, str | bool]:
    attributes = span.attributes or {}
    kind = "agent" if IS_ROOT in attributes else "tool" if "tool.name" in attributes else "span"
    terms: dict[str, str | bool] = {Key.TRACE_NAME: str(attributes[AGENT])}
    if attributes.get(IS_ROOT):
        terms[Key.IS_APP_ROOT] = True
    if model := attributes.get("gen_ai.response.model") or attributes.get("gen_ai.request.model"):
        kind = "embedding" if attributes.get("gen_ai.operation.name") == "embeddings" else "generation"
        usage = {side: attributes.get(f"gen_ai.usage.{side}_tokens", 0) for side in ("input", "output")}
        terms |= {Key.OBSERVATION_MODEL: str(model), Key.OBSERVATION_USAGE_DETAILS: json.dumps(usage)}
    return terms | {Key.OBSERVATION_TYPE: kind}
