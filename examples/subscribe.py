"""Prints Leadline's events as JSON lines: NATS_URL=nats://NAME:PASSWORD@HOST:PORT subscribe.py [HOW_MANY]"""

import asyncio
import os
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import nats


async def main(url: str, left: float) -> None:
    async with await nats.connect(url) as connection:
        jetstream = connection.jetstream(prefix="leadline.js")
        events = await jetstream.pull_subscribe_bind("reader", f"leadline_out_{urlsplit(url).username}")
        while left:
            with suppress(TimeoutError):
                [message] = await events.fetch(1, timeout=5)
                print(message.data.decode(), flush=True)
                # One that is not acknowledged within 30 s comes again, with the same id.
                await message.ack_sync()
                left -= 1


if __name__ == "__main__":
    if "NATS_URL" not in os.environ:
        sys.exit(__doc__)
    with suppress(KeyboardInterrupt):
        asyncio.run(main(os.environ["NATS_URL"], int(sys.argv[1]) if sys.argv[1:] else float("inf")))
