import json
from urllib.parse import urlsplit

from support.model import KEY
from support.stack import Api, eventually, unique

QUESTION = {"query_text": "how many orders"}
SAVED = {"body": {"title": "t", "query": {"metrics": ["orders"]}}}


async def test_each_role_can_do_what_it_should_and_no_more(stack, shop):
    async def statuses(api):
        replies = [
            await api.attempt("query_data", project_id=shop, **QUESTION),
            await api.attempt("create_saved_query", project_id=shop, **SAVED),
            await api.attempt("set_time_zone", project_id=shop, time_zone="UTC"),
            await api.attempt("create_project", project_id=unique("p")),
        ]
        return [reply.status_code for reply in replies]

    assert await statuses(await stack.user()) == [404, 404, 404, 403]
    assert await statuses(await stack.user(shop="viewer")) == [200, 403, 403, 403]
    assert await statuses(await stack.user(shop="analyst")) == [200, 200, 403, 403]
    assert await statuses(await stack.user(shop="admin")) == [200, 200, 200, 403]


async def test_a_user_has_attributes_and_sees_only_their_projects(stack, shop):
    user = await stack.user(attributes={"region": ["华东", "West"]}, shop="viewer")

    assert (await user.call("whoami"))["attributes"] == {"region": ["华东", "West"]}
    assert [item["project_id"] for item in (await user.call("list_projects"))["items"]] == [shop]


async def test_losing_a_role_or_a_key_takes_effect_at_once(stack, shop):
    user = await stack.user(shop="viewer")

    await stack.admin.call("set_role", project_id=shop, user_id=user.user_id, role=None)
    assert (await user.attempt("query_data", project_id=shop, **QUESTION)).status_code == 404

    [key] = (await user.call("list_api_keys"))["items"]
    await user.call("revoke_api_key", key_id=key["key_id"])
    assert (await user.attempt("whoami")).status_code == 401


async def test_nobody_but_an_administrator_gets_credentials_for_another(stack, shop):
    user = await stack.user(shop="admin")
    [admin_key] = [key for key in (await stack.admin.call("list_api_keys"))["items"] if not key["hint"]]

    for operation in ("create_api_key", "create_sign_in_link", "list_api_keys", "update_user"):
        assert (await user.attempt(operation, user_id="admin")).status_code == 403
    assert (await user.attempt("revoke_api_key", key_id=admin_key["key_id"])).status_code == 404
    assert (await stack.admin.attempt("revoke_api_key", key_id=admin_key["key_id"])).status_code == 409


async def test_a_sign_in_link_works_once_and_is_no_api_key(stack):
    token = urlsplit((await stack.admin.call("create_sign_in_link"))["url"]).fragment
    browser, own_page = Api(stack.url), {"X-Leadline": "1"}
    assert (await Api(stack.url, token).attempt("whoami")).status_code == 401

    first = await browser.post("/signin", json={"token": token}, headers=own_page)
    again = await Api(stack.url).post("/signin", json={"token": token}, headers=own_page)

    assert (first.status_code, again.status_code) == (200, 401)
    assert "HttpOnly" in first.headers["set-cookie"]
    assert (await browser.call("whoami"))["user_id"] == "admin"
    assert (await browser.attempt("create_api_key")).status_code == 403
    session = browser.cookies["leadline_session"]
    await browser.post("/signout", headers=own_page)
    assert (await Api(stack.url, session).attempt("whoami")).status_code == 401


async def test_no_secret_is_stored_returned_or_logged_in_the_clear(stack, model, log_file):
    admin, password = stack.admin, unique("password")
    database = await stack.database("CREATE TABLE things (id int); GRANT SELECT ON things TO PUBLIC")
    await stack.sql(database, f"CREATE ROLE {database} LOGIN PASSWORD '{password}'")
    dsn = f"postgresql://{database}:{password}@{stack.dsn(database).partition('@')[2]}"
    api_key = (await admin.call("create_api_key"))["key"]

    replies = [
        await admin.call("connect_source", project_id=database, dsn=dsn),
        await admin.call("get_semantic_model", project_id=database),
        await admin.call("get_model_endpoint"),
        await admin.call("list_api_keys"),
    ]

    async def audited():
        entries = (await admin.call("list_audit"))["items"]
        return [
            entry for entry in entries if entry["project_id"] == database and entry["operation"] == "connect_source"
        ]

    replies += await eventually(audited)
    tables = await stack.sql("leadline", "SELECT schemaname || '.' || relname FROM pg_stat_user_tables")
    rows = [row for [table] in tables for row in await stack.sql("leadline", f"SELECT * FROM {table}")]
    everything = json.dumps(replies) + log_file.read_text() + repr([tuple(row) for row in rows])
    for secret in (password, KEY, api_key, stack.settings.admin_key.get_secret_value()):
        assert secret not in everything


async def test_reads_writes_and_refusals_are_all_audited(stack, shop):
    user = await stack.user(shop="analyst")
    await user.call("query_data", project_id=shop, **QUESTION)
    await user.call("create_saved_query", project_id=shop, **SAVED)
    await user.attempt("set_time_zone", project_id=shop, time_zone="UTC")

    async def all_three():
        entries = (await stack.admin.call("list_audit"))["items"]
        own = {entry["operation"]: entry["outcome"] for entry in entries if entry["user_id"] == user.user_id}
        return len(own) == 3 and own

    assert await eventually(all_three) == {"query_data": "ok", "create_saved_query": "ok", "set_time_zone": "forbidden"}
