"""JetStream on one server, or on a cluster, where a stream has no leader for some seconds after it loses one."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import nats.errors
from nats.js import JetStreamContext, errors

from leadline.contracts.errors import Unavailable

T = TypeVar("T")

_ELECTION = 15.0
_START = 60.0
_NO_PEERS, _NAME_IN_USE = 10005, 10058


def _may_pass(error: nats.errors.Error) -> bool:
    if isinstance(error, errors.APIError):
        return error.code == 503 or error.err_code in (_NO_PEERS, _NAME_IN_USE)
    return isinstance(error, nats.errors.TimeoutError | nats.errors.NoRespondersError | errors.NoStreamResponseError)


async def once_led(attempt: Callable[[], Awaitable[T]], patience: float = _ELECTION) -> T:
    """For what may safely be done twice."""
    give_up = time.monotonic() + patience
    while True:
        try:
            return await attempt()
        except nats.errors.Error as error:
            if not _may_pass(error) or time.monotonic() > give_up:
                raise
        await asyncio.sleep(0.25)


async def declare(jetstream: JetStreamContext, name: str, replicas: int, **config: Any) -> None:
    """Creates the stream, or brings it up to date. It never takes a copy away."""

    async def attempt() -> None:
        try:
            present = (await jetstream.stream_info(name)).config
        except errors.NotFoundError:
            await jetstream.add_stream(name=name, num_replicas=replicas, **config)
            return
        wanted = present.evolve(num_replicas=max(replicas, present.num_replicas or 1), **config)
        if wanted != present:
            await jetstream.update_stream(wanted)

    try:
        await once_led(attempt, _START)
    except nats.errors.Error as error:
        raise Unavailable(
            f"NATS cannot keep the stream {name} ({error}). It needs JetStream, and as many servers as "
            "LEADLINE_STREAM_REPLICAS says."
        ) from None
