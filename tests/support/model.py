"""A scripted OpenAI-compatible server. It shows that the plumbing works, and says nothing about accuracy."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from support.stack import unique

KEY = "sk-scripted-0123456789"


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments, as an object or as raw text."""
    status: int = 200
    finish_reason: str | None = None
    hold: asyncio.Event | None = None
    """The reply stops after its first word until this is set."""


def says(text, **options):
    return Reply(text=text, **options)


def stalls():
    return says("never ends", hold=asyncio.Event())


def calls(name, **arguments):
    return Reply(calls=[(name, arguments)])


class ScriptedModel:
    def __init__(self):
        self.script = []
        self.requests = []
        self.unexpected = 0
        self.url = None

    def will(self, *replies):
        self.script += replies

    async def complete(self, request):
        self.requests.append(await request.json() | {"authorization": request.headers.get("authorization")})
        if not self.script:
            self.unexpected += 1
            return web.json_response({"error": {"message": "unexpected call"}}, status=400)
        reply = self.script.pop(0)
        if reply.status != 200:
            message = f"Refused {request.headers.get('authorization')}"
            return web.json_response({"error": {"message": message}}, status=reply.status)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)

        async def send(delta, finish_reason=None):
            choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
            chunk = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}
            await response.write(f"data: {json.dumps(chunk)}\n\n".encode())

        for number, word in enumerate(reply.text.split(" ") if reply.text else []):
            await send({"role": "assistant", "content": f" {word}" if number else word})
            if reply.hold:
                await reply.hold.wait()
        for index, (name, arguments) in enumerate(reply.calls):
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            call = {"index": index, "id": unique("call"), "type": "function"}
            await send({"tool_calls": [call | {"function": {"name": name, "arguments": text[:9]}}]})
            await send({"tool_calls": [{"index": index, "function": {"arguments": text[9:]}}]})
        await send({}, reply.finish_reason or ("tool_calls" if reply.calls else "stop"))
        await response.write(b"data: [DONE]\n\n")
        return response


@asynccontextmanager
async def scripted_model():
    """Fails on a call that the script did not expect, and on a reply that was never asked for."""
    model, app = ScriptedModel(), web.Application(client_max_size=2**26)
    app.router.add_post("/v1/chat/completions", model.complete)
    runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    model.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    try:
        yield model
    finally:
        await runner.cleanup()
    assert (model.unexpected, model.script) == (0, [])
