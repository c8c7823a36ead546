"""A real mail server and a web server on loopback, which keep what they are sent.

async with mail_inbox() as inbox:
    channel_id = await inbox.channel(admin, "demo")
    ...
    [mail] = await inbox.received(1)
"""

import asyncio
import base64
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass
from email import message_from_bytes, policy

from aiohttp import web
from aiosmtpd.smtp import SMTP
from standardwebhooks import Webhook

from support.stack import eventually

WEBHOOK_SECRET = "whsec_" + base64.b64encode(b"thirty-two bytes for tests only!").decode()
SENDER = "leadline@example.com"


class _Inbox:
    def __init__(self):
        self.port, self.items = None, []
        self.answering = asyncio.Event()
        """Clear it, and what arrives is kept but not answered until it is set again."""
        self.answering.set()

    async def received(self, count, timeout=20):
        """All that has arrived, once that is at least so much."""

        async def enough():
            return len(self.items) >= count

        await eventually(enough, timeout)
        return list(self.items)

    async def channel(self, api, project_id, **fields):
        """The id of a new channel that points here."""
        return (await api.call("create_channel", project_id=project_id, **self.fields | fields))["id"]


class MailInbox(_Inbox):
    """Each item is an EmailMessage, with the envelope's `recipients`."""

    def __init__(self):
        super().__init__()
        self.refusals = {}
        """By recipient, the reply that refuses it."""

    @property
    def url(self):
        return f"smtp://127.0.0.1:{self.port}"

    @property
    def fields(self):
        return {"name": "Mail", "kind": "mail", "url": self.url, "sender": SENDER, "recipients": ["team@example.com"]}

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients = envelope.rcpt_tos
        self.items.append(mail)
        await self.answering.wait()
        return "250 OK"


def text_of(mail, subtype="plain"):
    return mail.get_body((subtype,)).get_content()


def pictures_of(mail):
    """By the name after `cid:`."""
    return {part["Content-ID"].strip("<>"): part.get_content() for part in mail.walk() if part["Content-ID"]}


@dataclass
class Posted:
    path: str
    query: dict
    headers: dict
    body: bytes
    port: int
    """At the sender's end, for `Cluster.holding`."""

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def event(self):
        """A webhook's body, if its signature is right."""
        return Webhook(WEBHOOK_SECRET).verify(self.body, self.headers)


class WebInbox(_Inbox):
    def __init__(self):
        super().__init__()
        self.answers = [{"text": "ok"}]
        """Arguments of aiohttp's Response, one for each request. The last is repeated."""

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/hook"

    @property
    def fields(self):
        return {"name": "Webhook", "kind": "webhook", "url": self.url, "secret": WEBHOOK_SECRET}

    async def receive(self, request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        port = request.transport.get_extra_info("peername")[1]
        self.items.append(Posted(request.path, dict(request.query), headers, await request.read(), port))
        await self.answering.wait()
        return web.Response(**(self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]))


@asynccontextmanager
async def mail_inbox(ssl=None, **options):
    """`options` are aiosmtpd's."""
    inbox, loop = MailInbox(), asyncio.get_running_loop()
    server = await loop.create_server(lambda: SMTP(inbox, hostname="inbox", **options), "127.0.0.1", 0, ssl=ssl)
    inbox.port = server.sockets[0].getsockname()[1]
    try:
        yield inbox
    finally:
        inbox.answering.set()
        server.close()


@asynccontextmanager
async def web_inbox():
    inbox, app = WebInbox(), web.Application(client_max_size=2**26)
    app.router.add_route("*", "/{path:.*}", inbox.receive)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    inbox.port = runner.addresses[0][1]
    try:
        yield inbox
    finally:
        inbox.answering.set()
        await runner.cleanup()
