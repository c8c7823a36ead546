"""A request's trace: a client may choose it and learns its id, but cannot label it."""

from opentelemetry import baggage
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from leadline.runtime.telemetry import trace_id, within


def traced(app: ASGIApp) -> ASGIApp:
    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        header = (b"x-trace-id", trace_id().encode())

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), header]
            await send(message)

        with within(baggage.clear()):
            await app(scope, receive, send_with_id)

    return handle
