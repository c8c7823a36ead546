"""A scripted model server. It shows that the plumbing works, and says nothing about accuracy."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from zlib import crc32

from aiohttp import web

from support.model_formats import Anthropic, Dify, Gemini, OpenAI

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
    headers: dict = field(default_factory=dict)
    usage: tuple | None = None
    """The input and output tokens to report."""
    repeat_every: float | None = None
    """The text is said again and again, with this pause."""
    breaks: bool = False
    """The stream ends after the text, as if that were all."""


def says(text, **options):
    return Reply(text=text, **options)


def answers(**fields):
    return says(json.dumps(fields, ensure_ascii=False))


def stalls():
    return says("never ends", hold=asyncio.Event())


def calls(name, **arguments):
    return Reply(calls=[(name, arguments)])


class ScriptedModel:
    def __init__(self):
        self.script = []
        self.requests = []
        self.headers = []
        self.embedded = []
        self.otherwise = None
        """Makes the reply to a request when the script is empty."""
        self.unexpected = 0
        self.open_streams = 0
        self.url = None
        self.root = None
        """The base URL for Anthropic's format, and for Ollama."""

    def will(self, *replies):
        self.script += replies

    async def complete(self, wire, request):
        names = "authorization", "x-api-key", "x-goog-api-key"
        key = next(filter(None, map(request.headers.get, names)), None)
        self.requests.append(await request.json() | {"authorization": key})
        self.headers.append(dict(request.headers) | {"path": request.path_qs})
        if not (self.script or self.otherwise):
            self.unexpected += 1
            return web.json_response({"error": {"message": "unexpected call"}}, status=400)
        reply = self.script.pop(0) if self.script else self.otherwise
        reply = reply(self.requests[-1]) if callable(reply) else reply
        if reply.status != 200:
            error = {"error": {"message": f"Refused {key}"}}
            return web.json_response(error, status=reply.status, headers=reply.headers)
        self.open_streams += 1
        try:
            return await self._stream(wire, request, reply)
        finally:
            self.open_streams -= 1

    async def _stream(self, wire, request, reply):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        await response.write(wire.start(reply).encode())
        for number, word in enumerate(reply.text.split(" ") if reply.text else []):
            await response.write(wire.word(f" {word}" if number else word).encode())
            if reply.hold:
                await reply.hold.wait()
        while reply.repeat_every is not None:
            await asyncio.sleep(reply.repeat_every)
            await response.write(wire.word(reply.text).encode())
        for event in () if reply.breaks else wire.end(reply):
            await response.write(event.encode())
        return response

    async def embed(self, request):
        """Needs no script. Texts that share words get similar vectors."""
        texts = (await request.json())["input"]
        self.embedded += texts
        data = [{"object": "embedding", "index": n, "embedding": vector_of(text)} for n, text in enumerate(texts)]
        usage = {"prompt_tokens": len(texts), "total_tokens": len(texts)}
        return web.json_response({"object": "list", "model": "m", "data": data, "usage": usage})


def vector_of(text):
    slots = [crc32(word.encode()) % 512 for word in text.lower().split()]
    return [float(slots.count(slot)) for slot in range(512)]


@asynccontextmanager
async def scripted_model():
    """Fails on a call that the script did not expect, and on a reply that was never asked for."""
    model, app = ScriptedModel(), web.Application(client_max_size=2**26)
    app.router.add_post("/v1/chat/completions", partial(model.complete, OpenAI()))
    app.router.add_post("/v1/messages", partial(model.complete, Anthropic()))
    app.router.add_post("/v1/models/{name}:streamGenerateContent", partial(model.complete, Gemini()))
    app.router.add_post("/v1/chat-messages", partial(model.complete, Dify()))
    app.router.add_post("/v1/embeddings", model.embed)
    runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    model.root = f"http://127.0.0.1:{runner.addresses[0][1]}"
    model.url = f"{model.root}/v1"
    try:
        yield model
    finally:
        await runner.cleanup()
    assert (model.unexpected, model.script) == (0, [])
