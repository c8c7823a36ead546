"""Child processes that work on what users send, and so know none of the service's secrets."""

import asyncio
import os
import struct
import sys
from collections.abc import Callable
from contextlib import suppress

_INHERITED = ("PYTHON", "LD_")
_SIZE = struct.Struct("!Q")


async def spawn(module: str, *also: str) -> asyncio.subprocess.Process:
    """Runs the module with pipes to and from it. Ctrl-C does not reach it, so it must end when its input does.

    Of the environment it gets what Python needs to start, and the variables in `also`.
    """
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        limit=2**20,
        env={name: value for name, value in os.environ.items() if name.startswith(_INHERITED) or name in also},
        start_new_session=True,
    )


class ChildDied(Exception):
    pass


class Child:
    """A module that calls `serve`. It is started on first use, and again after it has died."""

    def __init__(self, module: str, *also: str) -> None:
        self._module, self._also, self._turn = module, also, asyncio.Lock()
        self._process: asyncio.subprocess.Process | None = None

    async def ask(self, request: bytes) -> bytes:
        """One request at a time. To cancel one that is under way is to kill the child."""
        async with self._turn:
            process = self._process = self._process or await spawn(self._module, *self._also)
            assert process.stdin and process.stdout
            try:
                process.stdin.write(_SIZE.pack(len(request)) + request)
                [size] = _SIZE.unpack(await process.stdout.readexactly(_SIZE.size))
                return await process.stdout.readexactly(size)
            except BaseException as error:
                await self.kill()
                # uvloop has RuntimeError for a closed pipe.
                raise ChildDied() if isinstance(error, OSError | EOFError | RuntimeError) else error from None

    async def kill(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def close(self) -> None:
        """Lets it finish what it was asked."""
        async with self._turn:
            process, self._process = self._process, None
            if process and process.stdin:
                process.stdin.close()
                await process.wait()


def serve(answer: Callable[[bytes], bytes]) -> None:
    """The child's side."""
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for a reply.
    with suppress(BrokenPipeError):
        while head := requests.read(_SIZE.size):
            reply = answer(requests.read(*_SIZE.unpack(head)))
            replies.write(_SIZE.pack(len(reply)) + reply)
            replies.flush()
