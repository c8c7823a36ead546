from base64 import b64encode

import pytest

from support import bakery
from support.stack import eventually

LONG_AGO = "now() - interval '3651 days'"


async def forgotten(stack, service, setting, is_gone):
    before = stack.own_settings.get(service, {})
    stack.own_settings[service] = before | {setting: 3650}
    try:
        async with stack.without(service):
            pass
        await eventually(is_gone)
    finally:
        stack.own_settings[service] = before


@pytest.fixture(scope="module")
async def project(stack):
    return await bakery.bakery(stack)


async def test_old_reports_go(stack, admin, project):
    old, new = [(await bakery.generate(admin, project, plan=bakery.plan()))["id"] for _ in range(2)]
    await eventually(lambda: stack.sql("leadline", "SELECT 1 FROM report.reports WHERE id = $1 AND is_settled", old))
    await stack.sql("leadline", f"UPDATE report.reports SET finished_at = {LONG_AGO} WHERE id = $1", old)

    async def is_gone():
        return [each["id"] for each in (await admin.call("list_reports", project_id=project))["items"]] == [new]

    await forgotten(stack, "report", "report_days", is_gone)


async def test_old_conversations_go_with_their_tables(stack, admin, project):
    async def stores():
        return {row["name"] for row in await stack.sql("leadline", "SELECT name FROM query.file_stores")}

    before, pay = await stores(), {"name": "pay.csv", "content_base64": b64encode(b"name,pay\nAnn,9\nBo,7\n").decode()}
    old = (await admin.chat(project, "total pay", attachments=[pay]))["session_id"]
    new = (await admin.chat(project, "revenue"))["session_id"]
    [attached] = await stores() - before
    await stack.sql(
        "leadline", f"UPDATE supervisor.conversations SET updated_at = {LONG_AGO} WHERE session_id = $1", old
    )

    async def is_gone():
        return [
            each["session_id"] for each in (await admin.call("list_conversations", project_id=project))["items"]
        ] == [new]

    await forgotten(stack, "supervisor", "conversation_days", is_gone)
    assert not await stack.sql("postgres", "SELECT FROM pg_database WHERE datname = $1", attached)


async def test_old_runs_of_scenarios_go(stack, admin, project):
    turn = await admin.chat(project, "hello", scenario_id="knowledge_qa")
    [_] = await stack.sql(
        "leadline", f"UPDATE supervisor.runs SET at = {LONG_AGO} WHERE turn_id = $1 RETURNING 1", turn["turn_id"]
    )

    async def is_gone():
        return not await stack.sql("leadline", "SELECT FROM supervisor.runs WHERE turn_id = $1", turn["turn_id"])

    await forgotten(stack, "supervisor", "audit_days", is_gone)


async def test_more_old_audit_entries_go_than_one_batch_holds(stack):
    await stack.sql(
        "leadline",
        f"""INSERT INTO identity.audit (id, at, user_id, operation, input, outcome, duration_ms, trace_id)
            SELECT gen_random_uuid(), {LONG_AGO} + (n = 0)::int * interval '2 days', 'past', 'x', n, 'ok', 0, ''
            FROM generate_series(0, 6000) n""",
    )

    async def is_gone():
        return [each["input"] for each in (await stack.admin.call("list_audit", user_id="past"))["items"]] == ["0"]

    await forgotten(stack, "identity", "audit_days", is_gone)
