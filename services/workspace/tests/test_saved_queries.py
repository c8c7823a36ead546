"""Saved queries, and through them what every owned record does."""

import pytest

from support.stack import unique

BODY = {"title": "Orders", "query": {"metrics": ["count(orders)"]}}


@pytest.fixture
async def project(admin):
    return (await admin.call("create_project", project_id=unique("team")))["project_id"]


async def status(api, operation, record, **fields):
    return (await api.attempt(operation, project_id=record["project_id"], id=record["id"], **fields)).status_code


async def test_a_record_is_private_until_it_is_shared(stack, project):
    owner, other = await stack.user(**{project: "analyst"}), await stack.user(**{project: "analyst"})
    record = await owner.call("create_saved_query", project_id=project, body=BODY)
    assert await status(other, "get_saved_query", record) == 404
    assert (await other.call("list_saved_queries", project_id=project))["items"] == []

    assert await status(owner, "share_saved_query", record, version=1, grants={"project": "viewer"}) == 200
    assert await status(other, "get_saved_query", record) == 200
    assert await status(other, "update_saved_query", record, version=2, body=BODY) == 403

    grants = {"users": {other.user_id: "editor"}}
    assert await status(owner, "share_saved_query", record, version=2, grants=grants) == 200
    assert await status(other, "update_saved_query", record, version=3, body=BODY) == 200
    assert await status(other, "share_saved_query", record, version=4, grants={}) == 403
    assert await status(other, "delete_saved_query", record) == 403
    assert await status(owner, "delete_saved_query", record) == 200
    assert await status(owner, "get_saved_query", record) == 404


async def test_two_edits_of_one_version_do_not_overwrite_each_other(admin, project):
    record = await admin.call("create_saved_query", project_id=project, body=BODY)

    assert await status(admin, "update_saved_query", record, version=1, body=BODY | {"title": "First"}) == 200
    assert await status(admin, "update_saved_query", record, version=1, body=BODY | {"title": "Second"}) == 409
    assert (await admin.call("get_saved_query", project_id=project, id=record["id"]))["body"]["title"] == "First"


async def test_a_record_cannot_be_reached_through_another_project(stack, project):
    record = await stack.admin.call("create_saved_query", project_id=project, body=BODY)
    other = (await stack.admin.call("create_project", project_id=unique("team")))["project_id"]

    outsider = await stack.user(**{other: "admin"})

    assert await status(outsider, "get_saved_query", record | {"project_id": other}) == 404


async def test_pages_list_every_record_once(admin, project):
    for number in range(5):
        await admin.call("create_saved_query", project_id=project, body=BODY | {"title": str(number)})

    first = await admin.call("list_saved_queries", project_id=project, limit=3)
    second = await admin.call("list_saved_queries", project_id=project, limit=3, cursor=first["next_cursor"])

    assert [item["body"]["title"] for item in first["items"] + second["items"]] == list("43210")
    assert second["next_cursor"] is None
