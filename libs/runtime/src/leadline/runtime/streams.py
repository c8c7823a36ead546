"""Declaring JetStream streams, on one server or on a cluster that may be choosing its leaders."""

import asyncio
import time
from typing import Any

import nats.errors
from nats.js import JetStreamContext, errors

from leadline.contracts.errors import Unavailable

_PATIENCE = 60.0
_NO_PEERS, _NAME_IN_USE = 10005, 10058


async def declare(jetstream: JetStreamContext, name: str, replicas: int, **config: Any) -> None:
    """Creates the stream, or brings it up to date. It never takes a copy away."""
    give_up = time.monotonic() + _PATIENCE
    while True:
        try:
            return await _declare(jetstream, name, replicas, config)
        except (nats.errors.TimeoutError, errors.APIError) as error:
            may_pass = not isinstance(error, errors.APIError) or (
                error.code == 503 or error.err_code in (_NO_PEERS, _NAME_IN_USE)
            )
            if not may_pass or time.monotonic() > give_up:
                raise Unavailable(
                    f"NATS cannot keep the stream {name} ({error}). It needs JetStream, and as many servers as "
                    "LEADLINE_STREAM_REPLICAS says."
                ) from None
        await asyncio.sleep(0.5)


async def _declare(jetstream: JetStreamContext, name: str, replicas: int, config: dict[str, Any]) -> None:
    try:
        present = (await jetstream.stream_info(name)).config
    except errors.NotFoundError:
        await jetstream.add_stream(name=name, num_replicas=replicas, **config)
        return
    wanted = present.evolve(num_replicas=max(replicas, present.num_replicas or 1), **config)
    if wanted != present:
        await jetstream.update_stream(wanted)
