import pytest

from support.bakery import MODEL, SCRIPT, plan, step
from support.cluster import replicas_of
from support.inboxes import mail_inbox, pictures_of, web_inbox
from support.stack import eventually

pytestmark = pytest.mark.crashes

RATES = "CREATE TABLE rates (day date); INSERT INTO rates VALUES (current_date);"
WITH_RATES = MODEL.replace("tables:", "tables:\n  rates: {time: day, dimensions: {day: {}}}")


async def test_a_kill_in_mid_run_still_gives_one_report_that_reaches_mail_and_a_webhook(stack, admin, tmp_path):
    project = await stack.project(SCRIPT.format(last="current_date", closed=0) + RATES, model=WITH_RATES)
    slow = {"id": "slow", "query": {"rows_of": "rates", "period": "last 3 days"}, "depends_on": ["f", "t"]}
    steps = plan(step("f", "figures"), step("t", "trend"), slow)

    async def stored(what):
        return await stack.sql("leadline", f"SELECT {what} FROM report.reports WHERE project_id = $1", project)

    async def half_done():
        return [row for row in await stored("id, steps::text") if row["steps"].count('"done"') == 2]

    async with (
        replicas_of(stack, "report", tmp_path, TURN_LEASE=1.5) as replicas,
        mail_inbox() as mail,
        web_inbox() as hook,
    ):
        channels = [await inbox.channel(admin, project) for inbox in (mail, hook)]
        subscription = await admin.call(
            "create_subscription", project_id=project, cron="0 0 * * *", plan=steps, channel_ids=channels
        )
        async with stack.locked(project, "rates"):
            await stack.sql(
                "leadline", "UPDATE report.subscriptions SET next_run_at = now() WHERE id = $1", subscription["id"]
            )
            [(report_id, _)] = await eventually(half_done)
            # Only the replica that has the report has started a process to draw its charts.
            [worker] = [replica for replica in replicas if replica.process.children()]
            worker.process.kill()
            worker.process.wait()
        [letter], [posted] = await mail.received(1), await hook.received(1)
        await eventually(lambda: settled(stack, report_id))
        report = await admin.call("get_report", project_id=project, id=str(report_id))

    assert [tuple(row) for row in await stored("id, epoch")] == [(report_id, 2)]
    assert {each["status"] for each in report["steps"]} == {"done"} and len(pictures_of(letter)) == 1
    assert str(report_id) in letter["Message-ID"] and str(report_id) in posted.headers["webhook-id"]
    assert (len(mail.items), len(hook.items), posted.event["data"]["title"].startswith("Weekly report")) == (1, 1, True)


def settled(stack, report_id):
    return stack.sql("leadline", "SELECT true FROM report.reports WHERE id = $1 AND is_settled", report_id)
