"""The watcher on the whole stack, with data that reaches up to the real clock."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import yaml

from support.alerts import FALL, SHOPS_SQL, Alerts, day
from support.inboxes import web_inbox
from support.model import says
from support.stack import eventually

HALVE = "UPDATE sales SET amount = amount / 2 WHERE sold_at::date = current_date - 1"
RESTORE = "UPDATE sales SET amount = amount * 2 WHERE sold_at::date = current_date - 1"


@pytest.fixture
async def shops(stack):
    return await Alerts.on(stack, SHOPS_SQL)


@pytest.fixture(scope="module")
async def calm(stack):
    """For tests that change no data."""
    return await Alerts.on(stack, SHOPS_SQL)


@pytest.fixture
async def inbox():
    async with web_inbox() as inbox:
        yield inbox


def titles(inbox):
    return [item.json["data"]["title"] for item in inbox.items]


async def test_a_fall_is_one_incident_with_its_alert_its_report_and_its_end(shops, inbox):
    await shops.sql(f"{HALVE} AND shop = 'North'")
    rule = await shops.rule(condition=FALL, channel_ids=[await inbox.channel(shops.api, shops.project)], report=True)

    await inbox.received(2)
    [incident] = await eventually(lambda: shops.incidents(lambda each: each["report_status"] == "done"))
    [[exact]] = await shops.sql("SELECT sum(amount) FROM sales WHERE sold_at::date = current_date - 1")
    assert [item.json["type"].split(".")[0] for item in inbox.items] == ["alert", "report"]
    assert incident["first"]["value"] == float(exact) and incident["first"]["baseline_start"].startswith(day(8))
    assert "North" in " ".join(incident["report_summary"]) and incident["report_id"] in incident["report_url"]
    log = await shops.call("list_deliveries", about=incident["id"])
    assert incident["events"][1]["message_id"] in [each["message_id"] for each in log["items"]]

    assert (await shops.check(rule))["state"] == "firing"
    assert (await shops.call("acknowledge_alert_incident", id=incident["id"], note="On it"))["status"] == "acknowledged"
    assert (await shops.attempt("delete_alert_incident", id=incident["id"])).status_code == 409
    await shops.sql(f"{RESTORE} AND shop = 'North'")
    assert (await shops.check(rule))["state"] == "ok"
    await inbox.received(3)
    assert titles(inbox)[2].startswith("Withdrawn: ")

    await shops.sql(HALVE)
    await shops.check(rule)
    [again] = await shops.incidents()
    assert again["id"] == incident["id"] and [each["what"] for each in again["events"][-2:]] == [
        "reopened",
        "suppressed",
    ]
    await shops.call("resolve_alert_incident", id=incident["id"])
    assert (await shops.check(rule))["state"] == "ok"
    await shops.call("delete_alert_incident", id=incident["id"])
    assert await shops.incidents() == [] and len(inbox.items) == 3


async def test_late_data_is_told_once_for_all_rules_and_judged_when_it_comes(shops, inbox):
    await shops.sql(HALVE)
    await shops.sql("CREATE TABLE held AS SELECT * FROM sales WHERE sold_at >= current_date - interval '12 hours'")
    await shops.sql("DELETE FROM sales WHERE id IN (SELECT id FROM held)")
    to = {"channel_ids": [await inbox.channel(shops.api, shops.project)], "late_after_hours": 0}
    total = await shops.rule(condition=FALL, **to)
    per_visit = await shops.rule(metric="count(sales) / count(visits)", condition=FALL, **to)

    assert [total["state"], per_visit["state"]] == ["late", "late"] and f"{day(1)} 11:" in total["detail"]
    assert {each["kind"] for each in await shops.incidents()} == {"data"}

    await shops.sql("INSERT INTO sales SELECT * FROM held")
    assert [(await shops.check(rule))["state"] for rule in (total, per_visit)] == ["firing", "ok"]
    await shops.all_sent()
    await inbox.received(3)
    assert len((await shops.call("list_deliveries"))["items"]) == 3
    assert sorted(titles(inbox)) == ["Data is late: sales", "Resolved: Data is late: sales", "Total amount fell 50%"]


async def test_figures_that_are_not_filled_in_yet_are_late_unless_most_never_are(shops):
    async def verdict():
        rule = {"metric": "sum(sales.amount)", "condition": FALL}
        return (await shops.call("backtest_alert_rule", rule=rule, periods=1))["readings"][0]["verdict"]

    await shops.sql("UPDATE sales SET amount = NULL WHERE sold_at >= current_date - 1")
    assert await verdict() == "late"
    await shops.sql("UPDATE sales SET amount = NULL WHERE shop = 'North'")
    assert await verdict() == "breach"


async def test_a_silence_holds_the_alert_back_until_it_ends(shops, inbox):
    await shops.sql(HALVE)
    end = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    silence = await shops.call("create_alert_silence", silence={"end": end, "reason": "Stocktaking"})
    rule = await shops.rule(
        condition=FALL, dimension="shop", channel_ids=[await inbox.channel(shops.api, shops.project)]
    )

    assert [each["events"][-1]["what"] for each in await shops.incidents()] == ["silenced"] * 2
    assert [each["state"] for each in (await shops.call("list_alert_silences"))["silences"]] == ["active"]
    tested = (await shops.api.post(f"/v1/alerts/rules/{rule['id']}/test")).json()
    assert tested["triggered"] and tested["silenced"] and inbox.items == []

    change = {"project_id": shops.project, "id": silence["id"], "version": 1, "silence": {"end": end}}
    assert [(await shops.api.attempt("update_alert_silence", **change)).status_code for _ in range(2)] == [200, 409]
    await shops.call("delete_alert_silence", id=silence["id"])
    [alert] = await inbox.received(1)
    assert titles(inbox)[0].endswith("2 values") and "North" in alert.body.decode() and "South" in alert.body.decode()


async def test_a_rule_runs_with_its_owners_rights_and_is_private(stack, shops):
    owner, other = [shops.as_user(await stack.user(**{shops.project: "analyst"})) for _ in range(2)]
    rule = await owner.rule(condition={"kind": "threshold", "op": "gt", "threshold": 1})
    [incident] = await owner.incidents()

    assert await other.incidents() == [] and (await other.call("list_alert_rules"))["items"] == []
    for name, id in (
        ("get_alert_incident", incident["id"]),
        ("get_alert_series", rule["id"]),
        ("test_alert_rule", rule["id"]),
    ):
        assert (await other.attempt(name, id=id)).status_code == 404
    assert (await other.api.get("/agent/watcher/status")).json()["rules"] == 0
    assert (
        await other.attempt("create_alert_silence", silence={"everyone": True, "end": "2999-01-01"})
    ).status_code == 403
    assert len(await shops.incidents()) == 1
    assert (await shops.attempt("update_alert_rule", id=rule["id"], version=1, rule=rule["rule"])).status_code == 403

    await stack.admin.call("set_role", project_id=shops.project, user_id=owner.api.user_id, role="viewer")
    assert (await shops.check(rule))["state"] == "broken"
    await shops.check(rule)
    await shops.all_sent()
    notices = [each["title"] for each in (await owner.api.call("list_notices"))["items"]]
    assert [title.split(":")[0] for title in notices] == ["An alert rule is broken", "Total amount is above 1"]


async def test_like_rules_of_two_owners_each_see_their_own_rows(stack, shops):
    model = yaml.safe_load((await shops.call("get_semantic_model"))["yaml"])
    model["tables"]["sales"]["row_filters"] = {"shop": "shop"}
    await shops.call("apply_semantic_model", yaml=yaml.safe_dump(model))
    await shops.sql(f"{HALVE} AND shop = 'North'")
    owners = [
        shops.as_user(await stack.user({"shop": shop}, **{shops.project: "analyst"})) for shop in ("North", "South")
    ]
    for owner in owners:
        await owner.rule(condition=FALL, dimension="shop")

    await shops.check()

    assert [[each["first"]["of"] for each in await owner.incidents()] for owner in owners] == [["North"], []]


async def test_a_broken_metric_does_not_break_the_rules_that_share_its_query(shops):
    rules = [await shops.rule(metric=metric, condition=FALL) for metric in ("sum(sales.amount)", "count(sales)")]
    await shops.sql("ALTER TABLE sales DROP COLUMN amount")

    await shops.check()

    assert [(await shops.call("get_alert_rule", id=rule["id"]))["state"] for rule in rules] == ["broken", "ok"]


async def test_rules_that_share_a_query_get_their_own_numbers(shops, log_file):
    always = {"kind": "threshold", "op": "gt", "threshold": 0}
    for shop in ("North", "South"):
        for metric in ("sum(sales.amount)", "avg(sales.amount)"):
            await shops.rule(metric=metric, filters=[{"field": "shop", "values": [shop]}], condition=always)
    await shops.sql(HALVE)

    await shops.check()

    rows = await shops.sql(
        "SELECT sum(amount), avg(amount) FROM sales WHERE sold_at::date = current_date - 1 GROUP BY shop"
    )
    values = sorted(each["last"]["value"] for each in await shops.incidents())
    assert values == pytest.approx(sorted(float(value) for row in rows for value in row))
    logged = [
        json.loads(line)
        for line in log_file.read_text().splitlines()
        if "rules checked" in line and shops.project in line
    ]
    assert logged[-1]["rules"] == 4 and logged[-1]["queries"] <= 3


async def test_periods_missed_while_the_watcher_was_down_are_judged(stack, shops):
    rule = await shops.rule(condition=FALL)
    await shops.sql("UPDATE sales SET amount = amount / 2 WHERE sold_at::date = current_date - 3")
    judged = json.dumps({"judged": f"{day(5)}T00:00:00Z"})
    await stack.sql("leadline", "UPDATE watcher.rules SET progress = $2 WHERE id = $1", rule["id"], judged)

    await shops.check(rule)

    [incident] = await shops.incidents()
    tried = await shops.call("backtest_alert_rule", rule=rule["rule"], periods=10)
    assert incident["status"] == "resolved" and [each["text"] for each in tried["incidents"]] == [
        incident["first"]["text"]
    ]
    assert tried["summary"] == f"From {day(10)} to {day(1)}, this would have fired once: {day(3)}."


async def test_an_edit_keeps_an_incident_unless_the_rule_then_watches_something_else(shops):
    await shops.sql(HALVE)
    rule = await shops.rule(condition=FALL)

    await shops.call("update_alert_rule", id=rule["id"], version=1, rule=rule["rule"] | {"name": "Takings"})
    await shops.check(rule)
    assert [(each["rule_title"], each["status"]) for each in await shops.incidents()] == [("Takings", "open")]
    wider = rule["rule"] | {"condition": FALL | {"percent": 70}}
    assert (await shops.attempt("update_alert_rule", id=rule["id"], version=1, rule=wider)).status_code == 409
    await shops.call("update_alert_rule", id=rule["id"], version=2, rule=wider)
    assert (await shops.check(rule))["state"] == "ok" and (await shops.incidents())[0]["status"] == "resolved"
    assert (await shops.call("switch_alert_rule", id=rule["id"], enabled=False))["state"] == "paused"
    assert (await shops.call("get_watcher_status"))["by_state"] == {"paused": 1}
    await shops.call("delete_alert_rule", id=rule["id"])
    assert await shops.incidents() == []


async def test_part_of_a_day_is_set_against_the_same_part(calm):
    rule = {"metric": "count(sales)", "until_hour": 9, "condition": FALL}

    tried = await calm.call("backtest_alert_rule", rule=rule, periods=2, now=f"{day(1)}T09:30:00")

    last = tried["readings"][-1]
    assert (last["start"][:10], last["value"], last["expected"], last["verdict"]) == (day(1), 9 * 12, 9 * 12, "ok")


async def test_a_result_at_the_row_limit_is_read_again_in_parts(calm):
    rule = {"metric": "count(sales)", "dimension": "till", "grain": "hour", "condition": FALL}

    tried = await calm.call("backtest_alert_rule", rule=rule, periods=240, now=f"{day(1)}T12:30:00")

    assert len(tried["values"]) == 12 and {each["value"] for each in tried["readings"]} == {1}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"metric": "nonsense"}, "nonsense"),
        ({"metric": "running(count(sales))"}, "running total"),
        ({"metric": "count(sales)", "dimension": "sales.id"}, "more than 200 values"),
        ({"metric": "count(sales)", "condition": {"kind": "threshold"}}, "needs op and threshold"),
        ({"metric": "count(sales)", "condition": {"threshold": 5}}, "takes no threshold"),
    ],
)
async def test_a_rule_that_cannot_work_is_refused(calm, rule, words):
    reply = await calm.attempt("backtest_alert_rule", rule=rule, periods=2)

    assert reply.status_code == 422 and words in reply.json()["message"]


async def test_a_model_decides_a_doubtful_case_and_its_wrong_numbers_are_dropped(shops, model):
    await shops.sql("UPDATE sales SET amount = amount * (1 + sin((current_date - sold_at::date) ^ 2) / 20)")
    rule = await shops.rule(enabled=False)

    async def verdict(factor, reply):
        await shops.sql(f"UPDATE sales SET amount = {factor} * (10 + id % 3) WHERE sold_at::date = current_date - 1")
        model.will(*([reply] if reply else []))
        return (await shops.call("test_alert_rule", id=rule["id"]))["readings"][0]

    usual = await verdict(1, None)
    edge = usual["low"] / usual["value"] * 0.999
    dismissed = await verdict(edge, says('{"alert": false, "reason": "It is only just outside the usual range."}'))
    assert (dismissed["verdict"], dismissed["judged_by"]) == ("ok", "model") and "only just" in dismissed["text"]
    assert "expected" in model.requests[-1]["messages"][-1]["content"]
    invented = await verdict(edge, says('{"alert": true, "reason": "Sales fell by 7,654."}'))
    assert invented["verdict"] == "breach" and "7,654" not in invented["text"]
    for factor, reply in ((edge, says("No idea.")), (edge, says("", status=400)), (0.3, says('{"alert": false}'))):
        reading = await verdict(factor, reply)
        assert (reading["verdict"], reading["judged_by"]) == ("breach", "detector")


async def test_the_detector_takes_any_order_and_any_form_of_time(admin):
    start = datetime(2025, 1, 1, tzinfo=UTC)
    series = [(start + timedelta(days=n), 100 + n % 7 * 10 + n % 3 if n != 55 else 20) for n in range(60)]

    async def detect(points):
        return await admin.attempt("detect_anomalies", points=points)

    forms = (
        datetime.isoformat,
        datetime.timestamp,
        lambda time: str(time.date()),
        lambda time: f"{time:%Y-%m-%d %H:%M:%S}",
    )
    replies = [(await detect([[form(time), value] for time, value in series])).json()["points"] for form in forms]
    assert all(reply == replies[0] for reply in replies)
    assert [n for n, point in enumerate(replies[0]) if point["anomalous"]] == [55]
    assert (await detect([[str(time), value] for time, value in series[::-1]])).json()["points"] == replies[0][::-1]
    assert len((await detect([[str(start), 1]] * 30 + [[str(start), None]])).json()["points"]) == 31
    assert (await detect([])).json() == {"points": []}
    for bad in (
        [["soon", 1]],
        [[1.7e12, 1]],
        [["2025-01-01", 1], [1.7e9, 1]],
        [["2025-01-01", "x"]],
        [[0, 1]] * 100_001,
    ):
        assert (await detect(bad)).status_code == 422
