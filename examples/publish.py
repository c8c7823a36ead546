"""Appends JSON lines from stdin to a table: NATS_URL=nats://NAME:PASSWORD@HOST:PORT publish.py PROJECT TABLE RUN

RUN names this input. If a run fails half-way, give the same input and name again, and no row is added twice.
"""

import asyncio
import json
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import count
from urllib.parse import urlsplit

import nats
from nats.js import JetStreamContext, errors

MOST_BYTES = 350_000
"""An event can have 400,000."""


def batches(lines: Iterable[str]) -> Iterator[list[object]]:
    batch: list[object] = []
    size = 0
    for line in filter(str.strip, lines):
        # As text, a decimal keeps all its digits.
        row = json.loads(line, parse_float=str)
        size += (own := len(json.dumps(row)) + 2)
        if batch and size > MOST_BYTES:
            yield batch
            batch, size = [], own
        batch.append(row)
    if batch:
        yield batch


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


async def main(url: str, project: str, table: str, run: str) -> None:
    subject = f"leadline.in.{urlsplit(url).username}.v1.rows.append"
    async with await nats.connect(url) as connection:
        for number, batch in enumerate(batches(sys.stdin), 1):
            event = {
                "specversion": "1.0",
                "type": "leadline.rows.append.v1",
                "source": "examples/publish.py",
                "id": f"{run}-{number}",
                "data": {"project_id": project, "table": table, "rows": batch},
            }
            await publish(connection.jetstream(), subject, event)
            print(f"Sent {len(batch)} row(s) as {event['id']}")


if __name__ == "__main__":
    if len(sys.argv) != 4 or "NATS_URL" not in os.environ:
        sys.exit(__doc__)
    asyncio.run(main(os.environ["NATS_URL"], *sys.argv[1:]))
