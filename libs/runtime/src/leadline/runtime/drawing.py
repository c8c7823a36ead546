"""Vega-Lite specs as SVG or PNG.

vl-convert's JavaScript engine never gives its 150 MB back, so it runs in a child process that ends when idle.
"""

import asyncio
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress

from leadline.contracts.errors import LeadlineError
from leadline.runtime.settings import Settings

_TIME_LIMIT = 30
_ROWS = ("values", "datasets", "datum")


def _refers_outside(part: object) -> bool:
    """vl-convert can be kept from loading data, but would still fetch an image mark's picture."""
    if isinstance(part, Mapping):
        return any(key in ("url", "href") or (key not in _ROWS and _refers_outside(part[key])) for key in part)
    return isinstance(part, list | tuple) and any(map(_refers_outside, part))


class Painter:
    """Draws one chart at a time, in UTC. A chart that cannot be drawn is a LeadlineError."""

    def __init__(self, settings: Settings, idle: float = 60) -> None:
        self._fonts = str(settings.fonts or "")
        self._idle = idle
        self._requests: asyncio.Queue[tuple[bytes, asyncio.Future[bytes]]] = asyncio.Queue()
        self._working: asyncio.Task[None] | None = None
        self._child: asyncio.subprocess.Process | None = None

    async def svg(self, spec: Mapping[str, object]) -> str:
        return (await self._ask("svg", spec)).decode()

    async def png(self, spec: Mapping[str, object]) -> bytes:
        """At twice the spec's size, for dense screens."""
        return await self._ask("png", spec)

    def warm(self) -> None:
        """Starts the child, which takes about a second, without waiting for it."""
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())

    async def close(self) -> None:
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])
        while not self._requests.empty():
            self._requests.get_nowait()[1].cancel()

    async def _ask(self, form: str, spec: Mapping[str, object]) -> bytes:
        if _refers_outside(spec):
            raise LeadlineError("A chart cannot refer to a URL. Put its data into the spec.")
        reply = asyncio.get_running_loop().create_future()
        self._requests.put_nowait((json.dumps([form, spec]).encode() + b"\n", reply))
        self.warm()
        drawn: bytes = await reply
        return drawn

    async def _work(self) -> None:
        try:
            with suppress(OSError):  # The first request meets it again, and has someone to tell.
                await self._started()
            while True:
                try:
                    async with asyncio.timeout(self._idle):
                        request, reply = await self._requests.get()
                except TimeoutError:
                    await self._end_child()
                    if self._requests.empty():
                        return
                else:
                    await self._answer(request, reply)
        finally:
            await self._end_child()

    async def _answer(self, request: bytes, reply: asyncio.Future[bytes]) -> None:
        try:
            if not reply.done():
                drawn = await self._draw(request)
                if not reply.done():
                    reply.set_result(drawn)
        except LeadlineError as error:
            if not reply.done():
                reply.set_exception(error)
        finally:
            reply.cancel()

    async def _draw(self, request: bytes) -> bytes:
        for _ in range(2):
            try:
                async with asyncio.timeout(_TIME_LIMIT):
                    child = await self._started()
                    assert child.stdin and child.stdout
                    child.stdin.write(request)
                    outcome, size = (await child.stdout.readuntil()).split()
                    content = await child.stdout.readexactly(int(size))
            except TimeoutError:
                await self._end_child()
                raise LeadlineError(f"A chart took more than {_TIME_LIMIT} s to draw.") from None
            except (OSError, EOFError, RuntimeError):  # uvloop has RuntimeError for a closed pipe.
                await self._end_child()
                continue
            if outcome != b"ok":
                raise LeadlineError(f"A chart cannot be drawn: {content.decode()}")
            return content
        raise LeadlineError("The process that draws charts keeps dying. Check the free memory.")

    async def _started(self) -> asyncio.subprocess.Process:
        if not self._child:
            environment = {name: value for name, value in os.environ.items() if not name.startswith("LEADLINE_")}
            self._child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "leadline.runtime.drawing_child", self._fonts),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=environment | {"TZ": "UTC"},
                start_new_session=True,
            )
        return self._child

    async def _end_child(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
