"""Files are read in a child process, which yields to chat, and which a bad file can only take down alone."""

import os
import resource
import sys
from contextlib import suppress
from functools import cache, partial

import anyio
import anyio.to_process

from leadline.knowledge.reading.parts import Reading, Unreadable

_MEMORY = 2 * 2**30
_SECONDS = 300


async def read(name: str, content: bytes) -> Reading:
    try:
        with anyio.fail_after(_SECONDS):
            reading = partial(anyio.to_process.run_sync, _read, name, content, cancellable=True)
            # A child that died while it was idle says nothing about this file.
            with suppress(anyio.BrokenWorkerProcess):
                return await reading()
            return await reading()
    except (TimeoutError, anyio.BrokenWorkerProcess):
        raise Unreadable("too_heavy") from None


@cache
def _confine() -> None:
    os.nice(10)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))


def _read(name: str, content: bytes) -> Reading:
    from leadline.knowledge.reading.chunking import chunk
    from leadline.knowledge.reading.formats import sections_of

    _confine()
    try:
        return chunk(sections_of(name, content))
    except Unreadable:
        raise
    except MemoryError:
        raise Unreadable("too_heavy") from None
    except Exception:  # Each parser has errors of its own for a broken file.
        raise Unreadable("damaged") from None
