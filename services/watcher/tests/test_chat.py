from datetime import datetime

import pytest

from leadline.contracts.alerts import Rule
from support.inboxes import web_inbox

FALL = {"kind": "change", "direction": "fall", "percent": 20}
LOW = {"kind": "threshold", "op": "lt", "threshold": 1000}


def where(field, value):
    return [{"field": field, "op": "in", "values": [value]}]


READ = {
    "alert me when DAU falls 20% against last week": {"metric": "dau", "condition": FALL},
    "日活比上周下降20%时提醒我": {"metric": "dau", "condition": FALL},
    "如果日活周环比下降两成就通知我。": {"metric": "dau", "condition": FALL},
    "Notify me if DAU is 20% lower than last week": {"metric": "dau", "condition": FALL},
    "alert me if DAU is 20% below last week": {"metric": "dau", "condition": FALL},
    "if DAU drops by more than 20 percent week over week, let me know": {"metric": "dau", "condition": FALL},
    "watch DAU and tell me if it falls 20%": {"metric": "dau", "condition": FALL},
    "alert me when DAU falls 20% in Japan from yesterday": {
        "metric": "dau",
        "filters": where("players.country", "Japan"),
        "condition": FALL | {"against": "yesterday"},
    },
    "iOS收入同比增长超过50%时告警": {
        "metric": "revenue",
        "filters": where("players.platform", "iOS"),
        "condition": {"kind": "change", "direction": "rise", "percent": 50, "against": "year_ago"},
    },
    "warn me when weekly revenue halves": {"metric": "revenue", "grain": "week", "condition": FALL | {"percent": 50}},
    "alert me when revenue rises or falls 10% for any channel": {
        "metric": "revenue",
        "dimension": "players.channel",
        "condition": {"kind": "change", "percent": 10},
    },
    "alert me when revenue by noon is down 20%": {"metric": "revenue", "until_hour": 12, "condition": FALL},
    "tell me if revenue is below 1000": {"metric": "revenue", "condition": LOW},
    "let me know when revenue drops under $1k": {"metric": "revenue", "condition": LOW},
    "收入低于一千时通知我": {"metric": "revenue", "condition": LOW},
    "收入跌到1000以下就提醒我": {"metric": "revenue", "condition": LOW},
    "create an alert when hourly revenue is less than 1,000": {"metric": "revenue", "grain": "hour", "condition": LOW},
    "设置告警：退款金额超过1.5万": {"metric": "refunds", "condition": LOW | {"op": "gt", "threshold": 15000}},
    "收入不低于1000时提醒我": {"metric": "revenue", "condition": LOW | {"op": "gte"}},
    "alert me if pay rate is at most 4.5%": {
        "metric": "pay_rate",
        "condition": LOW | {"op": "lte", "threshold": 0.045},
    },
    "alert me when new players hits zero": {"metric": "new_players", "condition": LOW | {"op": "eq", "threshold": 0}},
    "watch revenue by channel": {"metric": "revenue", "dimension": "players.channel"},
    "watch revenue from orders over 100": {
        "metric": "revenue",
        "filters": [{"field": "orders.amount", "op": "gt", "values": [100]}],
    },
    "监控各渠道的收入": {"metric": "revenue", "dimension": "players.channel"},
    "monitor WAU for anomalies": {"metric": "wau", "grain": "week"},
    "alert me when revenue drops": {"metric": "revenue", "condition": {"direction": "fall"}},
    "alert me on unusual drops in revenue": {"metric": "revenue", "condition": {"direction": "fall"}},
    "给日活设置一个异常告警": {"metric": "dau"},
    "日活异常时提醒我": {"metric": "dau"},
    "alert me when MAU falls 20%": {"metric": "mau", "grain": "month", "condition": FALL | {"against": "previous"}},
    "alert me daily if any channel's revenue goes down": {
        "metric": "revenue",
        "dimension": "players.channel",
        "condition": {"direction": "fall"},
    },
    "alert me when revenue by 12am is below 1000": {"metric": "revenue", "condition": LOW},
    "中午1点前收入低于1000时提醒我": {"metric": "revenue", "until_hour": 13, "condition": LOW},
}
REFUSED = {
    "alert me when DAU falls 20% on Mars": "“Mars”. Try",
    "alert me when there is an order over 500": "one large row",
    "alert me if pay rate is below 0.5": "%",
    "watch orders over $500": "one large row",
    "有订单超过500时提醒我": "单条",
    "tell me when revenue was above 5000": "not a form of alert",
    "alert me when DAU falls 20% or rises 30%": "one condition",
    "alert me when revenue is below 1000 or above 5000": "one condition",
    "alert me when revenue is below 1000 and DAU is below 50": "",
    "alert me when revenue is not below 1000": "",
    "alert me when revenue drops by 1000": "",
    "alert me when DAU falls 20% for 3 days": "",
    "alert me when DAU falls 20% against March": "",
    "alert me when revenue is below 1000 against last week": "",
    "alert me when revenue last month is below 1000": "one period",
    "alert me when revenue is below 20%": "not a rate",
    "alert me when pay rate is below 5": "percent sign",
    "alert me when pay rate falls 2 points": "",
    "alert me when revenue is below €1000": "not in EUR",
    "alert me when retention falls 20%": "one number",
    "alert me when DAU falls 20% and send it to nowhere": 'no channel "nowhere"',
    "日活连续3天下降20%时提醒我": "",
    "收入是多少，告诉我": "",
    "日活没有下降20%时提醒我": "",
}


@pytest.mark.parametrize("text", READ)
async def test_a_common_form_is_read_in_full(admin, demo, text):
    read = await admin.call("read_alert_text", project_id=demo, text=text)

    assert Rule(**read["rule"]) == Rule(**READ[text])


@pytest.mark.parametrize("text", REFUSED)
async def test_no_word_is_dropped(admin, demo, text):
    reply = await admin.attempt("read_alert_text", project_id=demo, text=text)

    assert reply.status_code == 422 and REFUSED[text] in reply.json()["message"]


async def test_chat_says_how_it_read_a_rule_what_it_would_have_done_and_where_it_goes(stack, demo, demo_now):
    user, now = await stack.user(demo="analyst"), demo_now.isoformat()
    async with web_inbox() as inbox:
        await inbox.channel(user, demo, name="ops")
        first = await user.chat(demo, "alert me when DAU falls 10% against last week", now=now)
        again = await user.chat(demo, "Alert me when DAU falls 10% against last week!", now=now)
        chinese = await user.chat(demo, "监控各区服的日活，发送到ops", now=now)
        rules = (await user.call("list_alert_rules", project_id=demo))["items"]
        for rule in rules:
            await user.call("delete_alert_rule", project_id=demo, id=rule["id"])

    assert "DAU falls 10% or more against the same day a week before" in first["answer"]
    assert (
        "would have fired" in first["answer"] and "2025-05-26" in first["answer"] and "as a notice" in first["answer"]
    )
    assert again["answer"].startswith("You have this alert already.") and len(rules) == 2
    assert "2025-05-26（Asia-2）" in chinese["answer"] and "发送到ops" in chinese["answer"]


async def test_a_question_that_only_sounds_like_a_rule_makes_none(stack, demo):
    user = await stack.user(demo="viewer")

    question = await user.chat(demo, "tell me when the last order was")
    rule = await user.attempt("create_alert_from_text", project_id=demo, text="watch revenue")

    assert question["status"] != "error" and "alert" not in question["answer"] and rule.status_code == 403


async def test_a_cohort_is_judged_only_once_it_is_ripe(admin, demo, demo_now):
    rule = {"metric": "retention(7)", "condition": {"kind": "threshold", "op": "lt", "threshold": 0.01}}

    tried = await admin.call("backtest_alert_rule", project_id=demo, rule=rule, periods=5, now=demo_now.isoformat())

    assert (demo_now - datetime.fromisoformat(tried["readings"][-1]["start"])).days == 8
    assert {each["verdict"] for each in tried["readings"]} == {"ok"}


async def test_a_table_with_one_date_a_month_is_watched_by_month(stack):
    project = await stack.project(
        """CREATE TABLE books AS SELECT (date_trunc('month', now()) - n * interval '1 month')::date AS booked_on,
           100 + n AS amount FROM generate_series(1, 12) AS n"""
    )

    read = await stack.admin.call("read_alert_text", project_id=project, text="alert me when amount falls 20%")

    assert (read["rule"]["grain"], read["rule"]["condition"]["against"]) == ("month", "previous")
