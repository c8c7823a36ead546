"""Every operation, with a valid request, against callers who must not get through. A new one is covered unasked.

An owner first makes whatever can be made from a generated request, all of it named SECRET and shared with nobody.
"""

import json
from dataclasses import dataclass

import pytest

from leadline.contracts.access import ANONYMOUS, Caller, Permission
from leadline.contracts.errors import LeadlineError
from leadline.contracts.registry import OPERATIONS
from support.examples import NO_ID, Examples
from support.stack import Api, unique

SECRET = "heirlooms"
TABLE = "CREATE TABLE {0} (id int PRIMARY KEY, made_at date); INSERT INTO {0} VALUES (1, '2025-01-01')"
OF_A_PROJECT = {Permission.VIEW, Permission.EDIT, Permission.MANAGE, Permission.SET_UP}
OF_A_VIEWER = {Permission.PUBLIC, Permission.SIGNED_IN, Permission.CREDENTIALS, Permission.VIEW}
# The last one ends the walker's own key.
WALK = sorted(OPERATIONS.values(), key=lambda operation: operation.name == "revoke_credentials")
BY_HAND = {
    "create_alert_rule": {"rule": {"name": SECRET, "metric": SECRET}, "enabled": False},
    "create_subscription": {"name": SECRET, "cron": "0 9 1 1 *", "description": "weekly report"},
}
"""Where a valid request is not enough, because it must also make sense."""


@dataclass
class Walker:
    api: Api
    caller: Caller
    bus: object
    examples: Examples

    async def call(self, operation, project_id, **given):
        """The error's code or `ok`, and the reply. Over HTTP, or else over the bus."""
        request = self.examples.of(operation.input, project_id=project_id, game_id=project_id, **given)
        if operation.route:
            reply = await self.api.attempt(operation.name, **request)
            return "ok" if reply.is_success else reply.json()["code"], reply.text
        try:
            return "ok", (await self.bus.call_json(operation, json.dumps(request).encode(), self.caller)).decode()
        except LeadlineError as error:
            return error.code, error.message


@dataclass
class Estate:
    project: str
    other: str
    owner: Walker
    ids: dict
    """Of what the owner has made, by the operation that made it."""

    def ids_for(self, operation):
        """What a route's path is about, or else everything."""
        if "id" not in operation.input.model_fields:
            return [NO_ID]
        path = operation.route.path if operation.route else ""
        own = [made for maker, made in self.ids.items() if path.startswith(f"{maker.route.path}/")]
        return own or ([] if path.count("/{") == 2 and "{kind}" not in path else list(self.ids.values())) or [NO_ID]

    async def state(self):
        paths = {maker.route.path for maker in self.ids}
        lists = [each for each in WALK if each.route and each.route.method == "GET" and each.route.path in paths]
        return [await self.owner.call(operation, self.project) for operation in lists]


@pytest.fixture(scope="module")
def walker(stack, bus):
    examples = Examples("things", stack.url)

    async def walker(api, examples=examples):
        return Walker(
            api, Caller(**await api.call("whoami")) if "authorization" in api.headers else ANONYMOUS, bus, examples
        )

    return walker


@pytest.fixture(scope="module")
async def estate(stack, walker):
    project, other = [await stack.project(TABLE.format(name)) for name in (SECRET, "things")]
    owner = await walker(await stack.user(**{project: "admin", other: "admin"}), Examples(SECRET, stack.url))
    ids = {}
    for operation in WALK:
        if operation.name.startswith("create_") and operation.permission is Permission.EDIT and operation.route:
            code, reply = await owner.call(operation, project, **BY_HAND.get(operation.name, {}))
            assert code == "ok" or operation.name not in BY_HAND, reply
            if code == "ok" and "id" in json.loads(reply):
                ids[operation] = json.loads(reply)["id"]
    assert {"create_saved_query", "create_group", *BY_HAND} <= {operation.name for operation in ids}
    return Estate(project, other, owner, ids)


async def walk(walker, estate, project_id, operations=WALK):
    """Each call's operation, code and reply. None may crash, or change anything of the owner's."""
    before = await estate.state()
    calls = [
        (operation, *await walker.call(operation, project_id, id=made))
        for operation in operations
        for made in estate.ids_for(operation)
    ]
    assert [(operation.name, reply) for operation, code, reply in calls if code == "internal"] == []
    assert await estate.state() == before
    assert SECRET in repr(before)
    return calls


async def test_without_credentials_nothing_works_but_signing_in(stack, estate, walker):
    calls = await walk(await walker(Api(stack.url)), estate, estate.project)

    assert [(operation.name, code) for operation, code, _ in calls if code != "unauthenticated"] == []
    assert {operation.name for operation in WALK if operation.permission is Permission.PUBLIC} == {
        "sign_in",
        "sign_in_with_password",
        "read_invitation",
        "accept_invitation",
    }


async def test_a_viewer_is_forbidden_all_that_is_not_a_viewers(stack, estate, walker):
    calls = await walk(await walker(await stack.user(**{estate.project: "viewer"})), estate, estate.project)

    above = [(operation.name, code) for operation, code, _ in calls if operation.permission not in OF_A_VIEWER]
    assert [(name, code) for name, code in above if code != "forbidden"] == []
    by_id = [(operation.name, reply) for operation, _, reply in calls if "id" in operation.input.model_fields]
    assert [name for name, reply in by_id if SECRET in reply] == []
    assert sum(code == "ok" for _, code, _ in calls) > 30


@pytest.mark.parametrize("who", ["a member of another project", "the owner's key for another project"])
async def test_an_outsider_learns_nothing_of_a_project(stack, estate, walker, who):
    if who == "a member of another project":
        outsider = await walker(await stack.user(**{estate.other: "admin"}))
    else:
        key = await estate.owner.api.call("create_api_key", name=unique("key"), projects=[estate.other])
        outsider = await walker(Api(stack.url, key["key"]))

    # Also through their own project, with the ids of what is not in it.
    by_id = await walk(outsider, estate, estate.other, [each for each in WALK if "id" in each.input.model_fields])
    calls = await walk(outsider, estate, estate.project)

    def is_refused(operation, code, reply):
        if operation.permission in OF_A_PROJECT:
            return code == "not_found" and f"There is no project '{estate.project}' that you can see" in reply
        return code == "forbidden" or operation.permission in OF_A_VIEWER

    assert [(call[0].name, call[2]) for call in calls if not is_refused(*call)] == []
    assert [operation.name for operation, _, reply in calls + by_id if SECRET in reply] == []
