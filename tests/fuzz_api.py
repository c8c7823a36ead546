"""Schemathesis sends generated requests to every route of the OpenAPI document, as an administrator. A 5xx fails."""

import asyncio
import os
import shutil
import socket
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

from leadline.runtime import metrics, telemetry
from support import bakery
from support.stack import running_stack

CONFIG = """
headers = {{ Authorization = "{key}" }}
[parameters]
"path.project_id" = "{project}"
"query.project_id" = "{project}"
"body.project_id" = "{project}"
"""
OPTIONS = "--checks not_a_server_error --seed 1 --max-examples 15 --no-shrink --warnings off --request-timeout 60"


def confine(ports):
    """Generated text becomes URLs, DSNs and models' names. The services may reach only their own servers."""

    def check(event, arguments):
        if event == "socket.getaddrinfo" and arguments[0] not in ("127.0.0.1", b"127.0.0.1"):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        if event == "socket.connect" and arguments[1] not in [("127.0.0.1", port) for port in ports]:
            raise ConnectionRefusedError

    sys.addaudithook(check)


async def main(uv, *options):
    for name in [name for name in os.environ if name.startswith(("LEADLINE_", "OTEL_", "LANGFUSE_"))]:
        if name != "LEADLINE_PROGRAMS":
            del os.environ[name]
    os.environ["LEADLINE_LOCAL_EMBEDDINGS"] = "off"
    folder = Path(tempfile.mkdtemp(prefix="leadline-fuzz-"))
    telemetry.configure("fuzz", folder / "leadline.log")
    async with running_stack(folder / "home") as stack:
        project = await bakery.up_to_date(stack)
        await stack.admin.load(project, {"rooms.csv": "room,seats\nAttic,4\n"})
        urls = (stack.settings.database_url, stack.settings.nats_url, stack.settings.redis_url)
        confine({urlsplit(url).port for url in (stack.url, *(each.get_secret_value() for each in urls))})
        config = CONFIG.format(key=stack.admin.headers["Authorization"], project=project)
        (folder / "schemathesis.toml").write_text(config)
        command = [uv, "tool", "run", "schemathesis", "run", f"{stack.url}/openapi.json", *OPTIONS.split(), *options]
        status = await (await asyncio.create_subprocess_exec(*command, cwd=folder)).wait()
    replies = Counter()
    for sample in metrics.HTTP_REQUESTS.collect()[0].samples:
        replies[sample.labels["status"]] += int(sample.value)
    print("Replies by status:", dict(sorted(replies.items())))
    if status:
        sys.exit(f"The log is in {folder}.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
