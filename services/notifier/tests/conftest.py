from dataclasses import dataclass
from uuid import uuid4

import pytest

from leadline.contracts.access import Caller
from leadline.contracts.messages import SEND_MESSAGE, Message, Sending
from leadline.runtime.bus import Bus
from support.inboxes import mail_inbox, web_inbox
from support.stack import Api, eventually, unique


@dataclass
class Member:
    """A user of one project."""

    api: Api
    caller: Caller
    project_id: str
    bus: Bus

    async def call(self, operation, **fields):
        return await self.api.call(operation, **{"project_id": self.project_id} | fields)

    async def attempt(self, operation, **fields):
        return await self.api.attempt(operation, project_id=self.project_id, **fields)

    async def channel(self, inbox, **fields):
        return await inbox.channel(self.api, self.project_id, **fields)

    async def send(self, *channel_ids, **fields):
        message = Message(**{"id": uuid4(), "kind": "alert", "title": "Revenue fell", "lines": ["By 20%."]} | fields)
        request = Sending(project_id=self.project_id, channel_ids=channel_ids, message=message)
        return (await self.bus.call(SEND_MESSAGE, request, self.caller)).deliveries

    async def log(self, **filters):
        return (await self.call("list_deliveries", **filters))["items"]

    async def outcome(self, delivery, until=lambda entry: entry["status"] != "pending"):
        async def entry():
            return [each for each in await self.log() if each["id"] == str(delivery.id) and until(each)]

        return (await eventually(entry))[0]

    async def deliver(self, channel_id, **fields):
        [delivery] = await self.send(channel_id, **fields)
        return await self.outcome(delivery)

    async def notices(self):
        return (await self.api.call("list_notices"))["items"]


@pytest.fixture
async def join(stack, bus, admin):
    """Adds a member to a project of the test's own."""
    project_id = unique("project")
    await admin.call("create_project", project_id=project_id)

    async def join(role, user_id=None):
        user_id = user_id or unique("user")
        await admin.call("create_user", user_id=user_id, roles={project_id: role})
        api = Api(stack.url, (await admin.call("create_api_key", user_id=user_id))["key"])
        return Member(api, Caller(**await api.call("whoami")), project_id, bus)

    return join


@pytest.fixture
async def ann(join):
    return await join("analyst")


@pytest.fixture
async def hook():
    async with web_inbox() as inbox:
        yield inbox


@pytest.fixture
async def mailbox():
    async with mail_inbox() as inbox:
        yield inbox


@pytest.fixture
async def restart_with(stack):
    """Restarts the notifier with other settings, until the test ends."""
    usual = stack.own_settings["notifier"]

    async def restart(**settings):
        async with stack.without("notifier"):
            stack.own_settings["notifier"] = usual | settings

    yield restart
    await restart()
