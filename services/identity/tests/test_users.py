from datetime import UTC, datetime
from urllib.parse import urlsplit

from support.model import says, stalls
from support.stack import Api, eventually, unique

PLAN = {"period": "last week", "steps": [{"id": "count", "kind": "figures", "query": {"metrics": ["orders"]}}]}


async def test_deactivation_stops_credentials_turns_subscriptions_and_alert_rules(stack, shop, model):
    admin, user = stack.admin, await stack.user(shop="analyst")
    link = urlsplit((await user.call("create_sign_in_link"))["url"]).fragment
    subscription = await user.call("create_subscription", project_id=shop, cron="0 9 1 1 *", plan=PLAN)
    rule = {"metric": "orders", "report": False, "condition": {"kind": "threshold", "op": "lt", "threshold": -1}}
    rule = await user.call("create_alert_rule", project_id=shop, rule=rule)
    model.will(stalls())
    turn = await user.call("start_turn", project_id=shop, message="how is business going?")

    async def is_thinking():
        return model.requests

    async def has_all_stopped():
        paused = await admin.call("get_subscription", project_id=shop, id=subscription["id"])
        switched = await admin.call("get_alert_rule", project_id=shop, id=rule["id"])
        [[state]] = await stack.sql("leadline", "SELECT state FROM supervisor.turns WHERE id = $1", turn["turn_id"])
        return (paused["enabled"], paused["next_run_at"], switched["enabled"], state) == (False, None, False, "failed")

    await eventually(is_thinking)
    assert (await admin.call("deactivate_user", user_id=user.user_id))["status"] == "deactivated"

    assert (await user.attempt("whoami")).status_code == 401
    assert (await Api(stack.url).post("/signin", json={"token": link}, headers={"X-Leadline": "1"})).status_code == 401
    assert (await admin.attempt("create_sign_in_link", user_id=user.user_id)).status_code == 409
    await eventually(has_all_stopped)

    await admin.call("reactivate_user", user_id=user.user_id)
    back = Api(stack.url, (await admin.call("create_api_key", user_id=user.user_id))["key"])
    assert (await back.call("read_turn_events", turn_id=turn["turn_id"]))["events"][-1]["event"]["code"] == "cancelled"
    assert await has_all_stopped()
    await back.call("delete_alert_rule", project_id=shop, id=rule["id"])
    await back.call("delete_subscription", project_id=shop, id=subscription["id"])


async def test_an_administrator_cannot_lock_everyone_out(stack):
    second = await stack.user()
    await stack.admin.call("update_user", user_id=second.user_id, is_admin=True)

    replies = [await second.attempt("deactivate_user", user_id=each) for each in ("admin", second.user_id, "nobody")]

    assert [reply.status_code for reply in replies] == [409, 409, 404]


async def test_two_administrators_do_not_overwrite_each_other(stack):
    user_id, name = (await stack.user()).user_id, unique("Name 100%")
    [read] = (await stack.admin.call("list_users", search=user_id.upper()))["items"]

    replies = [
        await stack.admin.attempt("update_user", user_id=user_id, version=read["version"], name=each)
        for each in (name, "lost")
    ]

    assert [reply.status_code for reply in replies] == [200, 409]
    assert [each["user_id"] for each in (await stack.admin.call("list_users", search=name))["items"]] == [user_id]


async def test_usage_is_listed_by_day_and_only_an_administrator_sees_that_of_others(stack, shop, model):
    user = await stack.user(shop="viewer")
    await stack.admin.call("set_token_quota", user_id=user.user_id, daily_tokens=90_000)
    for days, tokens in ((29, 7), (30, 1000)):
        sql = "INSERT INTO identity.token_usage VALUES ($1, (now() AT TIME ZONE 'UTC')::date - $2::int, $3)"
        await stack.sql("leadline", sql, user.user_id, days, tokens)
    model.will(says("Fine."))
    await user.chat(shop, "how is business going?")

    [own] = (await user.call("list_token_usage"))["items"]

    assert (own["user_id"], own["daily_tokens"], own["has_own_quota"]) == (user.user_id, 90_000, True)
    assert own["used"] > 0
    assert [tokens for _, tokens in sorted(own["days"].items())] == [7, own["used"]]
    assert (await user.call("list_token_usage", search="admin"))["items"] == []
    assert len((await stack.admin.call("list_token_usage", search=user.user_id))["items"]) == 1


async def test_the_audit_log_is_filtered_and_paged(stack, shop):
    user = await stack.user(shop="viewer")
    await user.ask(shop, "how many offices")
    await user.attempt("set_time_zone", project_id=shop, time_zone="UTC")

    async def found(**filters):
        page = await stack.admin.call("list_audit", user_id=user.user_id, **filters)
        return [entry["operation"] for entry in page["items"]]

    await eventually(lambda: found(outcome="forbidden"))
    between = datetime.now(UTC).isoformat()
    await user.call("update_profile", name="50% sure")
    await eventually(lambda: found(since=between))

    assert await found(until=between) == await found(project=shop) == ["set_time_zone", "query_data"]
    assert await found(outcome="failed") == ["set_time_zone"]
    assert await found(outcome="ok", operation="query_data") == await found(search="OFFICES") == ["query_data"]
    assert await found(search="%") == await found(since=between) == ["update_profile"]
    cursor = (await stack.admin.call("list_audit", user_id=user.user_id, limit=2))["next_cursor"]
    assert await found(cursor=cursor) == ["query_data"]
