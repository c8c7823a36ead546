import time
from datetime import UTC, datetime, timedelta

import jwt
import pytest

from support.model import calls, says
from support.stack import Api, unique

SALES = """CREATE TABLE sales (id int PRIMARY KEY, day date, region text, note text, amount int);
           INSERT INTO sales VALUES (1, '2025-01-08', 'N', 'a', 1), (2, '2025-01-08', 'S', 'b', 20)"""
MODEL = """tables: {sales: {key: [id], time: day, row_filters: {region: region}, measures: {amount: {}},
           dimensions: {day: {}, region: {}, note: {hidden_from: [analyst]}}}}"""
TOTAL = "total amount"
TOMORROW = (datetime.now(UTC) + timedelta(days=1)).isoformat()


@pytest.fixture(scope="module")
async def project(stack):
    return await stack.project(SALES, model=MODEL)


@pytest.fixture
async def boss(stack, project, shop):
    """Sees every row as an admin, and only those of N in any lower role."""
    return await stack.user({"region": "N"}, **{project: "admin", shop: "viewer"})


async def key_of(user, **limits):
    return Api(user.base_url, (await user.call("create_api_key", **limits))["key"])


async def jwt_of(user, **limits):
    return Api(user.base_url, (await user.call("create_jwt", **limits))["token"])


@pytest.mark.parametrize("issue", [key_of, jwt_of])
async def test_a_scope_takes_rights_away_and_never_adds_any(stack, boss, project, shop, issue):
    async def rights(user, **scope):
        me = await (await issue(user, **scope)).call("whoami")
        return me["roles"], me["is_admin"]

    assert await rights(boss, role="analyst") == ({project: "analyst", shop: "viewer"}, False)
    assert await rights(boss, projects=[shop], role="admin") == ({shop: "viewer"}, False)
    await stack.admin.call("update_user", user_id=boss.user_id, is_admin=True)
    assert await rights(boss, projects=[shop]) == ({shop: "admin"}, False)


async def test_a_scope_that_reaches_nothing_is_a_slip(boss):
    wrong = ({"projects": ["shpo"]}, {"projects": []}, {"expires_at": "2020-01-01T00:00:00Z"})

    assert [(await boss.attempt("create_api_key", **each)).status_code for each in wrong] == [404, 422, 422]


async def test_no_limited_credential_makes_another_even_for_an_administrator(stack, boss):
    await stack.admin.call("update_user", user_id=boss.user_id, is_admin=True)
    attempts = {
        **{name: {} for name in ("create_api_key", "create_jwt", "create_sign_in_link")},
        "change_password": {"new_password": "correct horse battery"},
        "invite_user": {"user_id": unique("friend"), "is_admin": True},
        "reset_password": {"user_id": boss.user_id},
    }

    for limited in (await key_of(boss, role="admin"), await key_of(boss, expires_at=TOMORROW), await jwt_of(boss)):
        assert {(await limited.attempt(name, **fields)).status_code for name, fields in attempts.items()} == {403}


async def test_an_expired_key_stops_and_stays_listed_with_its_last_use(stack, boss):
    key = await key_of(boss, name="brief", expires_at=TOMORROW)
    await key.call("whoami")

    sql = "UPDATE identity.credentials SET expires_at = now() WHERE user_id = $1 AND name = 'brief'"
    await stack.sql("leadline", sql, boss.user_id)

    assert (await key.attempt("whoami")).status_code == 401
    assert (await boss.call("list_api_keys"))["items"][-1]["used_at"]


async def test_a_jwt_ends_by_itself_with_all_credentials_or_with_its_user(stack, boss):
    token = (await boss.call("create_jwt"))["token"]
    one, other = Api(stack.url, token), await jwt_of(boss)

    await one.call("revoke_jwt", token=token)
    assert [(await each.attempt("whoami")).status_code for each in (one, Api(stack.url, f"{token}="), other)] == [
        401,
        401,
        200,
    ]

    await boss.call("revoke_credentials")
    later = await jwt_of(stack.admin, user_id=boss.user_id)
    assert [(await each.attempt("whoami")).status_code for each in (other, later)] == [401, 200]

    for operation in ("deactivate_user", "reactivate_user"):
        await stack.admin.call(operation, user_id=boss.user_id)
        assert (await later.attempt("whoami")).status_code == 401


async def test_a_jwt_that_only_claims_to_be_leadlines_is_refused(stack):
    claims = {"sub": "admin", "aud": "leadline", "iat": time.time(), "exp": time.time() + 60}
    forged = [
        jwt.encode(claims, key, algorithm, headers={"kid": "leadline"})
        for key, algorithm in ((jwt.Key.load("0123456789abcdef" * 4, "HS256"), "HS256"), (None, "none"))
    ]

    assert [(await Api(stack.url, token).attempt("whoami")).status_code for token in (*forged, "eyJ.x.y")] == [401] * 3


async def test_a_turn_and_a_report_have_only_the_rights_of_the_key_that_began_them(boss, project):
    key = await key_of(boss, role="viewer")
    plan = {
        "period": "January 2025",
        "steps": [{"id": "total", "kind": "figures", "query": {"metrics": ["sum(sales.amount)"]}}],
    }

    turns = [await each.chat(project, TOTAL) for each in (boss, key)]
    reports = [await each.call("generate_report", project_id=project, plan=plan) for each in (boss, key)]

    assert [turn["results"][0]["rows"] for turn in turns] == [[[21]], [[1]]]
    assert [">21<" in report["html_content"] for report in reports] == [True, False]
    assert [report["status"] for report in reports] == ["done", "done"]
    assert (await key.attempt("get_report", project_id=project, id=reports[0]["id"])).status_code in (403, 404)


async def test_a_scoped_key_has_only_the_conversations_of_its_scope(boss, project):
    key = await key_of(boss, role="viewer")
    wide, own = [await each.chat(project, TOTAL) for each in (boss, key)]

    listed = (await key.call("list_conversations", project_id=project))["items"]
    events = await key.attempt("read_turn_events", turn_id=wide["turn_id"])
    result = await key.attempt("show_result", project_id=project, session_id=wide["session_id"], number=1)
    more = await key.post(
        "/agent/chat", json={"project_id": project, "message": "#1", "session_id": wide["session_id"]}
    )

    assert [each["session_id"] for each in listed] == [own["session_id"]]
    assert [reply.status_code for reply in (events, result, more)] == [404, 404, 409]
    assert (await key.chat(project, "by region", session_id=own["session_id"]))["results"][0]["rows"] == [["N", 1]]


async def test_a_scoped_key_cannot_approve_what_would_run_with_more_rights(stack, boss, project, model):
    key, other = await key_of(boss, role="viewer"), await stack.user()
    model.will(calls("set_role", user_id=other.user_id, role="admin"), says("Nothing was done."))
    path = f"/agent/chat/{(await boss.chat(project, 'please promote my colleague'))['session_id']}/confirm"

    assert (await key.post(path, json={"action": "approve"})).status_code == 403
    assert (await boss.post(path, json={"action": "reject"})).status_code == 200


async def test_a_scoped_key_sets_up_nothing_that_would_run_as_its_owner(boss, project):
    key = await key_of(boss, role="analyst")

    subscription = await key.attempt(
        "create_subscription", project_id=project, cron="0 9 * * 1", description="weekly report"
    )
    rule = await key.attempt("create_alert_rule", project_id=project, rule={"metric": "sum(sales.amount)"})

    assert [reply.status_code for reply in (subscription, rule)] == [403, 403]
    assert "past this key's scope" in rule.text


async def test_a_lower_role_shows_no_field_that_is_hidden_from_the_users_own(stack, project):
    viewer, analyst = [await stack.user({"region": "N"}, **{project: role}) for role in ("viewer", "analyst")]
    users = (viewer, analyst, await key_of(analyst, role="viewer"))

    replies = [await user.attempt("query_data", project_id=project, sql="SELECT note FROM sales") for user in users]

    assert [reply.status_code for reply in replies] == [200, 422, 422]
