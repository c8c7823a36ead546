"""Files are read in a child process, which yields to chat, and which a bad file can only take down alone."""

import asyncio
import os
import resource
import sys
from contextlib import suppress
from functools import cache

from pydantic import TypeAdapter

from leadline.knowledge.reading.parts import Reading, Unreadable
from leadline.runtime.children import Child, ChildDied, serve

_MEMORY = 2 * 2**30
_SECONDS = 300
_REPLY = TypeAdapter[Reading | str](Reading | str)
"""Text is the cause of a refusal. Unlike a pickle, JSON gives a file that has taken over the child no way out of it."""


class Readers:
    """A child for each file in hand. One stays for the next file, since starting takes longer than most reading."""

    def __init__(self) -> None:
        self._idle: Child | None = None

    async def read(self, name: str, content: bytes) -> Reading:
        child, self._idle = self._idle or Child(__name__), None
        try:
            async with asyncio.timeout(_SECONDS):
                reply = await _ask(child, name.encode() + b"\0" + content)
        except (TimeoutError, ChildDied):
            raise Unreadable("too_heavy") from None
        spare, self._idle = self._idle, child
        if spare:
            await spare.kill()
        if isinstance(reading := await asyncio.to_thread(_REPLY.validate_json, reply), str):
            raise Unreadable(reading)
        return reading

    async def close(self) -> None:
        if self._idle:
            await self._idle.kill()


async def _ask(child: Child, request: bytes) -> bytes:
    # A child that died while it was idle says nothing about this file.
    with suppress(ChildDied):
        return await child.ask(request)
    return await child.ask(request)


@cache
def _confine() -> None:
    os.nice(10)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))


def _read(request: bytes) -> bytes:
    from leadline.knowledge.reading.chunking import chunk
    from leadline.knowledge.reading.formats import sections_of

    _confine()
    name, _, content = request.partition(b"\0")
    try:
        return _REPLY.dump_json(chunk(sections_of(name.decode(), content)))
    except Unreadable as error:
        return _REPLY.dump_json(error.args[0])
    except MemoryError:
        return _REPLY.dump_json("too_heavy")
    except Exception:  # Each parser has errors of its own for a broken file.
        return _REPLY.dump_json("damaged")


if __name__ == "__main__":
    serve(_read)
