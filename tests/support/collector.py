"""A loopback stand-in for an OTLP collector and for Langfuse. It keeps all that it is sent."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest


@dataclass
class Span:
    name: str
    trace_id: str
    id: str
    parent_id: str
    service: str
    attributes: dict
    error: str


def _values(attributes):
    return {item.key: getattr(item.value, item.value.WhichOneof("value")) for item in attributes}


class Collector:
    def __init__(self):
        self.url = None
        self.stalls = False
        self.everything = b""
        """Paths, headers and unzipped bodies."""
        self.spans = []
        self.scores = []

    @property
    def as_langfuse(self):
        return {"LANGFUSE_BASE_URL": self.url, "LANGFUSE_PUBLIC_KEY": "pk-test", "LANGFUSE_SECRET_KEY": "sk-test"}

    def named(self, name, trace_id):
        return [span for span in self.spans if (span.name, span.trace_id) == (name, trace_id)]

    def scores_of(self, name, trace_id=None):
        return [s["value"] for s in self.scores if s["name"] == name and trace_id in (None, s.get("traceId"))]

    async def receive(self, request):
        body = await request.read()
        self.everything += f"{request.path_qs} {dict(request.headers)}".encode() + body
        if self.stalls:
            await asyncio.Event().wait()
        if request.path in ("/v1/traces", "/api/public/otel/v1/traces"):
            self._read_spans(body)
            return web.Response(content_type="application/x-protobuf")
        if request.path == "/api/public/scores":
            self.scores += json.loads(body)
            return web.json_response({"id": "s"})
        if request.path == "/api/public/projects":
            project = {"id": "p", "name": "p", "metadata": {}, "organization": {"id": "o", "name": "o"}}
            return web.json_response({"data": [project]})
        raise web.HTTPNotFound

    def _read_spans(self, body):
        for group in ExportTraceServiceRequest.FromString(body).resource_spans:
            service = _values(group.resource.attributes)["service.name"]
            for span in (span for scope in group.scope_spans for span in scope.spans):
                ids = (span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex())
                self.spans.append(Span(span.name, *ids, service, _values(span.attributes), span.status.message))


@asynccontextmanager
async def collecting():
    collector, app = Collector(), web.Application(client_max_size=2**26)
    app.router.add_route("*", "/{path:.*}", collector.receive)
    runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    collector.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield collector
    finally:
        await runner.cleanup()
