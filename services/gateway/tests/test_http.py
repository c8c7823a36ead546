import re
from urllib.parse import urlsplit

import pytest
from fastapi import FastAPI

from leadline.contracts.registry import OPERATIONS
from leadline.gateway.main import create_app
from leadline.gateway.replies import EXCEPTION_HANDLERS
from leadline.gateway.requests import read_input
from support.stack import Api, unique


async def test_only_health_and_sign_in_work_without_credentials(stack):
    anonymous, open_routes = Api(stack.url), set()

    for route in create_app(None, None, stack.settings).routes:
        for method in route.methods - {"HEAD"}:
            reply = await anonymous.request(method, re.sub(r"{.*?}", "x", route.path))
            if reply.status_code != 401:
                open_routes.add(route.path)

    assert open_routes == {"/agent/health", "/signin", "/signin/password", "/signin/invitation", "/join"}


async def test_no_route_that_changes_anything_takes_the_cookie_alone(stack):
    token = urlsplit((await (await stack.user()).call("create_sign_in_link"))["url"]).fragment
    browser, taken = Api(stack.url), set()
    await browser.post("/signin", json={"token": token}, headers={"X-Leadline": "1"})

    for route in create_app(None, None, stack.settings).routes:
        for method in route.methods - {"GET", "HEAD"}:
            reply = await browser.request(method, re.sub(r"{.*?}", "x", route.path))
            if reply.status_code != 403 or "X-Leadline" not in reply.text:
                taken.add(route.path)

    assert taken == set()
    assert (await browser.attempt("whoami")).status_code == 200


@pytest.mark.parametrize("path", ["/signin", "/join", "/settings"])
async def test_a_page_allows_nothing_inline_but_its_own_and_nothing_from_elsewhere(admin, path):
    policy = (await admin.get(path)).headers["content-security-policy"]

    sources = {source for rule in policy.split("; ") for source in rule.split()[1:] if "nonce-" not in source}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'", "data:"}


async def test_a_client_that_hangs_up_is_no_error():
    sent, scope = [], {"type": "http", "method": "POST", "path": "/read", "headers": [], "query_string": b""}
    app = FastAPI(exception_handlers=EXCEPTION_HANDLERS)
    app.add_route("/read", read_input, ["POST"])

    async def hang_up():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    await app(scope, hang_up, send)

    assert sent[0]["status"] == 400


async def test_openapi_has_every_route_and_no_dangling_reference(admin):
    reply = await admin.get("/openapi.json")
    document = reply.json()

    described = {item["operationId"] for path in document["paths"].values() for item in path.values()}
    assert described == {name for name, op in OPERATIONS.items() if op.route} | {
        "upload_document",
        "chat",
        "chat_stream",
        "chat_confirm",
        "upload_files",
        "download_result",
        "download_report",
        "health",
    }
    assert set(re.findall(r"#/components/schemas/([^\"]+)", reply.text)) <= document["components"]["schemas"].keys()


@pytest.mark.parametrize("path", ["/agent/query", "/agent/chat", "/agent/chat/stream"])
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"project_id": ', "not valid JSON"),
        (b"\xff\xfe", "not valid JSON"),
        (b'{"project_id": "\\ud800"}', "not valid JSON"),
        (b"[1]", "must be a JSON object"),
        (b"", "project_id: Field required"),
        (b'{"project_id": 5}', "project_id: Input should be a valid string"),
        (b'{"project_id": "shop", "colour": 1}', "colour: Extra inputs are not permitted"),
        (b'{"project_id": "shop", "now": "soon"}', "now: Input should be a valid datetime"),
    ],
)
async def test_a_malformed_body_names_the_cause(admin, path, body, cause):
    reply = await admin.post(path, content=body)

    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_input")
    assert cause in reply.json()["message"]


@pytest.mark.parametrize("path", ["/agent/chat", "/agent/chat/stream"])
async def test_an_unknown_project_is_named_with_the_known_ones(stack, shop, path):
    user = await stack.user(shop="viewer")

    reply = await user.post(path, json={"project_id": "shpo", "message": "how many orders"})

    assert reply.status_code == 404
    assert reply.json()["message"] == "There is no project 'shpo' that you can see. Your projects: shop."


async def test_a_project_without_data_says_how_to_connect_some(admin):
    project = (await admin.call("create_project", project_id=unique("empty")))["project_id"]

    turn = await admin.chat(project, "how many orders")

    assert turn["status"] == "error"
    assert f"leadline connect DSN --project {project}" in turn["error"]


async def test_an_oversized_body_and_an_unknown_route_get_errors_of_the_usual_form(admin):
    large = await admin.post("/agent/query", content=b" " * (11 * 2**20))
    lost = await admin.get("/agent/nowhere")

    assert (large.status_code, large.json()["code"]) == (413, "too_large")
    assert (lost.status_code, lost.json()["code"]) == (404, "not_found")


@pytest.mark.parametrize("service", ["query", "supervisor", "identity"])
async def test_a_stopped_service_is_named(stack, shop, service):
    async with stack.without(service):
        health = await stack.admin.get("/agent/health")
        reply = await stack.admin.post("/agent/chat", json={"project_id": shop, "message": "how many orders"})

    assert health.status_code == 503
    assert [name for name, state in health.json()["services"].items() if state != "ok"] == [service]
    assert f"The {service} service is not running" in reply.text
    assert (await stack.admin.chat(shop, "how many orders"))["status"] == "success"
