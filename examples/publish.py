"""Appends JSON lines from stdin to a table: NATS_URL=nats://NAME:PASSWORD@HOST:PORT publish.py PROJECT TABLE"""

import asyncio
import json
import os
import sys
from itertools import count, islice
from urllib.parse import urlsplit
from uuid import uuid4

import nats
from nats.js import JetStreamContext, errors

BATCH = 1000
"""An event can have 400,000 bytes."""


async def publish(jetstream: JetStreamContext, subject: str, event: dict[str, object]) -> None:
    """Sending an event again is safe: Leadline knows it by its source and id."""
    for attempt in count(1):
        try:
            await jetstream.publish(subject, json.dumps(event).encode())
            return
        except (TimeoutError, errors.NoStreamResponseError, errors.ServiceUnavailableError):
            if attempt == 10:
                raise
        await asyncio.sleep(1)


async def main(url: str, project: str, table: str) -> None:
    subject = f"leadline.in.{urlsplit(url).username}.v1.rows.append"
    # As text, a decimal keeps all its digits.
    rows = (json.loads(line, parse_float=str) for line in sys.stdin if line.strip())
    async with await nats.connect(url) as connection:
        while batch := list(islice(rows, BATCH)):
            event = {
                "specversion": "1.0",
                "type": "leadline.rows.append.v1",
                "source": "examples/publish.py",
                "id": str(uuid4()),
                "data": {"project_id": project, "table": table, "rows": batch},
            }
            await publish(connection.jetstream(), subject, event)
            print(f"Sent {len(batch)} row(s) as {event['id']}")


if __name__ == "__main__":
    if len(sys.argv) != 3 or "NATS_URL" not in os.environ:
        sys.exit(__doc__)
    asyncio.run(main(os.environ["NATS_URL"], *sys.argv[1:]))
