"""An event client on plain nats-py, with the login that `leadline nats login` gives."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import nats

from leadline.cli.home import Home
from leadline.cli.stack import logins
from support.stack import Api, eventually, unique


def cloud_event(kind, data, **attributes):
    event = {"specversion": "1.0", "type": f"leadline.{kind}.v1", "source": "tests", "id": unique("e"), "data": data}
    return event | attributes


@dataclass
class Client:
    name: str
    url: str
    admin: Api
    key: dict = None
    connection: object = None
    errors: list = field(default_factory=list)
    """What NATS has refused."""

    async def act_as(self, user_id, receives=None, **scope):
        self.key = await self.admin.call("create_api_key", user_id=user_id, **scope)
        await self.call("set_event_client", key_id=self.key["key_id"], **({"receives": receives} if receives else {}))

    async def call(self, operation, **fields):
        return await self.admin.call(operation, name=self.name, **fields)

    async def publish(self, kind, body):
        return await self.connection.jetstream().publish(f"leadline.in.{self.name}.v1.{kind}", body)

    async def send(self, kind, id=None, **data):
        event = cloud_event(kind, data, **({"id": id} if id else {}))
        await self.publish(kind, json.dumps(event).encode())
        return event["id"]

    async def state(self):
        clients = (await self.admin.call("list_event_clients", limit=500))["items"]
        return next(each for each in clients if each["name"] == self.name)

    async def handled(self):
        """Waits for all that it has sent, and gives its dead letters."""

        async def is_done():
            return not (await self.state())["incoming"]

        await eventually(is_done)
        return (await self.call("list_dead_letters"))["items"]

    async def read(self, count=1):
        reader = await self.connection.jetstream(prefix="leadline.js").pull_subscribe_bind(
            "reader", f"leadline_out_{self.name}"
        )
        events = []
        async with asyncio.timeout(30):
            while len(events) < count:
                with suppress(nats.errors.TimeoutError):
                    [message] = await reader.fetch(1, timeout=1)
                    events.append(json.loads(message.data))
                    assert message.subject == f"leadline.out.{self.name}.v1.{events[-1]['type'][9:-3]}"
                    await message.ack_sync()
        await reader.unsubscribe()
        return events


@asynccontextmanager
async def event_client(stack, user_id, **options):
    home, name = Home(stack.settings.index.parent), unique("client")
    client = Client(name, await asyncio.to_thread(logins.add, home, name), stack.admin)

    async def note(error):
        client.errors.append(str(error))

    await client.act_as(user_id, **options)
    client.connection = await nats.connect(client.url, error_cb=note, allow_reconnect=False)
    try:
        yield client
    finally:
        await client.connection.close()
        await stack.admin.attempt("delete_event_client", name=name)
