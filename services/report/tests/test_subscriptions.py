from datetime import UTC, datetime, timedelta

import pytest

from leadline.contracts.errors import InvalidInput
from leadline.runtime.schedules import Schedule
from support.bakery import generate, plan, step, up_to_date
from support.inboxes import web_inbox
from support.stack import eventually

YESTERDAY = "ordered_at >= (now() AT TIME ZONE 'UTC')::date - 1"
LATE = f"CREATE TABLE held AS SELECT * FROM orders WHERE {YESTERDAY}; DELETE FROM orders WHERE {YESTERDAY}"


@pytest.fixture(scope="module")
async def current(stack):
    return await up_to_date(stack)


@pytest.fixture
async def inbox():
    async with web_inbox() as inbox:
        yield inbox


async def subscribe(api, project, inbox=None, **fields):
    channels = [await inbox.channel(api, project)] if inbox else []
    given = (
        fields if {"description", "report_id", "plan"} & fields.keys() else {"plan": plan(period="yesterday")} | fields
    )
    return await api.call(
        "create_subscription", project_id=project, channel_ids=channels, **{"cron": "0 0 * * *"} | given
    )


async def come_due(stack, subscription, ago="1 second"):
    sql = f"UPDATE report.subscriptions SET next_run_at = now() - interval '{ago}' WHERE id = $1"
    await stack.sql("leadline", sql, subscription["id"])


async def runs(api, subscription, status):
    async def reached():
        items = (await api.call("list_reports", project_id=subscription["project_id"], source_id=subscription["id"]))[
            "items"
        ]
        return items and all(item["status"] == status for item in items) and items

    return await eventually(reached)


async def notices(api):
    async def some():
        return (await api.call("list_notices"))["items"]

    return await eventually(some)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("cron", "zone", "after", "expected"),
    [
        ("0 9 * * MON", "Asia/Shanghai", "2025-06-18T00:00", "2025-06-23T01:00"),
        ("30 2 * * *", "Europe/Berlin", "2025-03-29T12:00", "2025-03-30T01:00"),
        ("30 2 * * *", "Europe/Berlin", "2025-10-26T00:30", "2025-10-27T01:30"),
    ],
)
def test_a_schedule_keeps_to_its_zone_across_clock_changes(cron, zone, after, expected):
    schedule = Schedule(cron, zone)

    assert schedule.after(utc(after)) == utc(expected)
    assert schedule.latest(utc(expected)) == schedule.latest(utc(expected) + timedelta(hours=3)) == utc(expected)


@pytest.mark.parametrize("cron", ["", "every monday", "* * * * * *", "61 * * * *", "0 0 30 2 *"])
def test_a_bad_schedule_is_refused(cron):
    with pytest.raises(InvalidInput, match="is Mondays at 09:00"):
        Schedule(cron, "UTC").after(datetime.now(UTC))


async def test_after_downtime_it_runs_once_for_the_latest_slot_and_with_no_model(stack, admin, current, inbox, model):
    subscription = await subscribe(admin, current, inbox, description="daily report")

    await come_due(stack, subscription, "9 days")

    [posted], [run] = await inbox.received(1), await runs(admin, subscription, "done")
    yesterday = str(datetime.now(UTC).date() - timedelta(1))
    [[revenue]] = await stack.sql(current, f"SELECT sum(amount) FROM orders WHERE ordered_at::date = '{yesterday}'")
    assert run["period"] == {"start": yesterday, "end": yesterday} and run["source"] == "subscription"
    assert (
        posted.headers["webhook-id"].endswith(run["id"])
        and f"{revenue}".rstrip("0").rstrip(".") in posted.body.decode()
    )
    upcoming = (await admin.call("get_subscription", project_id=current, id=subscription["id"]))["next_run_at"]
    assert upcoming == subscription["next_run_at"]


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        (("2025-05-05", "2025-05-11"), ("2025-06-09", "2025-06-15")),
        (("2025-04-01", "2025-04-30"), ("2025-05-01", "2025-05-31")),
        (("2025-05-02", "2025-05-11"), ("2025-06-08", "2025-06-17")),
    ],
)
async def test_a_report_on_fixed_days_is_repeated_with_the_period_moved_on(admin, plain, days, expected):
    report = await generate(admin, plain, plan=plan(period=dict(zip(("start", "end"), days, strict=True))))
    subscription = await subscribe(admin, plain, report_id=report["id"])

    await admin.call("execute_subscription", id=subscription["id"], now="2025-06-18T10:00:00")

    [run] = await runs(admin, subscription, "done")
    assert tuple(run["period"].values()) == expected
    assert subscription["plan"]["steps"] == report["plan"]["steps"]


async def test_a_period_that_cannot_move_on_is_refused(admin, plain):
    table = {"id": "t", "query": {"metrics": ["revenue"], "period": "May 2025"}}

    reply = await admin.attempt("create_subscription", project_id=plain, cron="0 9 * * *", plan=plan(table))

    assert reply.status_code == 422 and "2025-05-01 to 2025-05-31 does not" in reply.json()["message"]


async def test_it_runs_with_its_owners_present_rights_and_says_when_those_are_gone(stack, admin, current, inbox):
    owner = await stack.user({"region": ["North", "South"]}, **{current: "analyst"})
    subscription = await subscribe(owner, current, inbox, plan=plan(step("b", "breakdown", by="region")))
    await admin.call("update_user", user_id=owner.user_id, attributes={"region": "North"})

    await owner.call("execute_subscription", id=subscription["id"])
    [run] = await runs(owner, subscription, "done")
    assert "South" not in (await owner.call("get_report", project_id=current, id=run["id"]))["html_content"]
    await inbox.received(1)

    await admin.call("set_role", project_id=current, user_id=owner.user_id, role=None)
    await come_due(stack, subscription)
    [notice] = await notices(owner)
    assert notice["title"] == "“Weekly report” could not be written" and len(inbox.items) == 1


async def test_it_waits_for_late_data_and_is_sent_once_that_has_come(stack, admin, inbox):
    project = await up_to_date(stack, LATE)
    subscription = await subscribe(admin, project, inbox, wait_hours=0.006)

    await come_due(stack, subscription)
    await runs(admin, subscription, "waiting")
    assert inbox.items == []
    await stack.sql(project, "INSERT INTO orders SELECT * FROM held")

    [posted] = await inbox.received(1)
    assert "incomplete" not in posted.body.decode()


@pytest.mark.parametrize(("when_late", "sent"), [("hold", 0), ("send", 1)])
async def test_data_that_stays_late_is_told_to_the_owner(stack, inbox, when_late, sent):
    project = await up_to_date(stack, LATE)
    owner = await stack.user(**{project: "admin"})
    subscription = await subscribe(owner, project, inbox, wait_hours=0.0001, when_late=when_late)

    await come_due(stack, subscription)

    [notice] = await notices(owner)
    assert ("was not sent" in notice["title"]) == (not sent) and "orders are missing" in notice["lines"][0]
    assert len((await owner.call("list_deliveries", project_id=project))["items"]) == sent
    assert all("The data is incomplete" in posted.body.decode() for posted in await inbox.received(sent))


async def test_pausing_stops_a_waiting_run_from_being_sent(stack, inbox):
    project = await up_to_date(stack, LATE)
    owner = await stack.user(**{project: "admin"})
    subscription = await subscribe(owner, project, inbox, wait_hours=0.006)
    await come_due(stack, subscription)
    [run] = await runs(owner, subscription, "waiting")

    paused = await owner.call("update_subscription", project_id=project, id=subscription["id"], enabled=False)
    await stack.sql(project, "INSERT INTO orders SELECT * FROM held")

    await eventually(
        lambda: stack.sql("leadline", "SELECT true FROM report.reports WHERE id = $1 AND is_settled", run["id"])
    )
    assert paused["next_run_at"] is None and (await owner.call("list_deliveries", project_id=project))["items"] == []


async def test_nobody_else_can_run_or_redirect_it_and_an_admin_can_only_stop_it(stack, admin, current, inbox):
    owner, other = [await stack.user(**{current: "analyst"}) for _ in range(2)]
    mine = {"project_id": current, "id": (await subscribe(owner, current))["id"]}
    theirs = await inbox.channel(other, current)

    assert (await owner.attempt("update_subscription", **mine, channel_ids=[theirs])).status_code == 404
    for operation in ("get_subscription", "execute_subscription", "delete_subscription"):
        assert (await other.attempt(operation, **mine)).status_code == 404
    assert (await admin.attempt("update_subscription", **mine, channel_ids=[theirs])).status_code == 403
    assert not (await admin.call("update_subscription", **mine, enabled=False))["enabled"]


@pytest.mark.parametrize(
    ("period", "moving"), [("November", "last month"), ("Q1", "last quarter"), ("this year", None)]
)
async def test_a_period_without_a_year_moves_on_too(admin, plain, period, moving):
    assert (await subscribe(admin, plain, plan=plan(period=period)))["plan"]["period"] == (moving or period)


async def test_a_schedule_that_is_ahead_of_the_projects_week_is_refused(admin, plain):
    asked = {"project_id": plain, "plan": plan(), "time_zone": "Asia/Shanghai"}

    early = await admin.attempt("create_subscription", cron="0 7 * * MON", **asked)

    assert early.status_code == 422 and "Schedule it for 08:00 or later" in early.json()["message"]
    assert (await admin.call("create_subscription", cron="0 7 * * TUE", **asked))["enabled"]


async def test_running_by_hand_ends_the_wait_of_a_run_and_sends_one_report(stack, admin, inbox):
    subscription = await subscribe(admin, await up_to_date(stack, LATE), inbox, name="Morning figures")
    await come_due(stack, subscription)
    [waiting] = await runs(admin, subscription, "waiting")

    await admin.call("execute_subscription", id=subscription["id"])

    [done], [posted] = await runs(admin, subscription, "done"), await inbox.received(1)
    assert done["id"] == waiting["id"] and "Morning figures" in posted.body.decode()
