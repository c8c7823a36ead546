"""The services, each in its image's environment, with the commands and variables of docker-compose.yml."""

import asyncio
import io
import shutil
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import asyncpg
import duckdb
import httpx
import nats
import openpyxl
import pytest

from leadline.cli.serving import SERVICES
from support import documents
from support.collector import collecting
from support.deployed.definitions import Checkout, of_compose
from support.deployed.processes import PATIENCE, processes_in
from support.events import Client
from support.inboxes import mail_inbox, pictures_of
from support.mcp_clients import mcp_client, use
from support.model import KEY, calls, says, scripted_model
from support.stack import Api, eventually, unique

pytestmark = [pytest.mark.deploy, pytest.mark.timeout(1800)]

SERVERS = ("postgres", "nats", "valkey", "chroma")
SHOP_PASSWORD = unique("shop")
TODAY = datetime.now(UTC).date()
ORDERS = [(TODAY - timedelta(days), region, 10 + days % 3) for days in range(1, 71) for region in ("North", "South")]
TOTAL = sum(amount for *_, amount in ORDERS)


@pytest.fixture(scope="module")
async def collector():
    async with collecting() as collector:
        yield collector


@pytest.fixture(scope="module")
def config(checkout, collector):
    """With an operator's own settings, and an outside login."""
    (checkout.folder / "leadline.env").write_text(
        f"LEADLINE_PRIVATE_HOSTS=127.0.0.1\nLEADLINE_LOCAL_EMBEDDINGS=off\nOTEL_EXPORTER_OTLP_ENDPOINT={collector.url}\n"
        + "".join(f"{name}={value}\n" for name, value in collector.as_langfuse.items())
    )
    (checkout.folder / "nats-logins.env").write_text(f"NATS_PASSWORD_SHOP={SHOP_PASSWORD}\n")
    return checkout.compose("--profile", "*")["services"]


@pytest.fixture(scope="module")
def containers(config):
    return {name: of_compose(name, service) for name, service in config.items()}


@pytest.fixture(scope="module")
async def deployed(checkout, config, containers, builder, tmp_path_factory):
    async with processes_in(tmp_path_factory.mktemp("containers"), builder) as processes:
        accounts = await processes.run(replace(containers["cli"], arguments=["nats", "accounts", "shop"]))
        (checkout.folder / "deploy/servers/nats-accounts.conf").write_text(accounts)
        waiting = {name: set(each.get("depends_on", ())) for name, each in config.items() if "profiles" not in each}
        while waiting:
            due = [name for name, needs in waiting.items() if not needs & waiting.keys()]
            for name in due:
                await (processes.run if config[name]["restart"] == "no" else processes.start)(containers[name])
                del waiting[name]
            await processes.ready(*processes.running.keys() & due)
        yield processes


@pytest.fixture(scope="module")
async def admin(deployed, checkout):
    async with Api(deployed.url("gateway", 8420), checkout.secrets()["LL_ADMIN_KEY"]) as admin:
        admin.timeout = PATIENCE
        yield admin


@pytest.fixture(scope="module")
async def sales(admin):
    lines = "".join(f"{day},{region},{amount}\n" for day, region, amount in ORDERS)
    await admin.load("sales", {"orders.csv": f"day,region,amount\n{lines}"})
    return "sales"


@asynccontextmanager
async def endpoint(admin, agent):
    async with scripted_model() as model:
        await admin.call("set_model_endpoint", agent=agent, model="openai/scripted", base_url=model.url, api_key=KEY)
        try:
            yield model
        finally:
            await admin.call("delete_model_endpoint", agent=agent)


def test_each_service_has_its_own_image_and_only_the_gateways_are_published(checkout, config):
    published = {name: [port["host_ip"] for port in each["ports"]] for name, each in config.items() if "ports" in each}

    assert checkout.compose()["services"].keys() == {*SERVICES, *SERVERS, "migrate"}
    assert all(config[name]["build"]["args"] == {"SERVICE": name} for name in SERVICES)
    assert all(config[name]["image"] == f"leadline-{name}" for name in SERVICES)
    assert published == {name: ["127.0.0.1"] for name in ("gateway", "mcp-gateway", "jaeger")}
    assert {name for name, each in config.items() if "vectors" in each["networks"]} == {"chroma", "knowledge"}
    assert config["chroma"]["networks"].keys() == {"vectors"}


async def test_secrets_are_needed_differ_and_are_never_replaced(checkout, tmp_path):
    other = await Checkout.at(tmp_path)
    first, file = other.secrets(), tmp_path / ".env"
    assert not set(first.values()) & set(checkout.secrets().values()) and file.stat().st_mode & 0o777 == 0o600

    file.write_text(f"LL_SECRET_KEY={first['LL_SECRET_KEY']}")
    with pytest.raises(AssertionError, match=r"run deploy/secrets\.sh"):
        other.compose()
    other.run("deploy/secrets.sh", ".env")
    assert other.secrets().keys() == first.keys() and other.secrets()["LL_SECRET_KEY"] == first["LL_SECRET_KEY"]


async def test_the_command_signs_in_and_the_web_app_is_served(deployed, containers, admin):
    assert "/signin" in await deployed.run(replace(containers["cli"], host="login", arguments=["login"]))
    for path in ("/agent/health", "/signin", "/openapi.json", "/static/vega.js"):
        assert (await admin.get(path)).status_code == 200, path
    async with httpx.AsyncClient(trust_env=False) as client:
        for service in SERVICES:
            assert "leadline_" in (await client.get(f"{deployed.url(service, 9090)}/metrics")).text


async def test_files_of_each_kind_load_and_their_login_reaches_no_other_database(deployed, checkout, admin, tmp_path):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["城市", "销售额"], ["上海", 5], ["北京", 6]):
        book.active.append(row)
    book.save(content)
    duckdb.sql("SELECT 'a' AS kind, 9 AS weight").write_parquet(str(tmp_path / "parcels.parquet"))
    files = {"cities.xlsx": content.getvalue(), "parcels.parquet": (tmp_path / "parcels.parquet").read_bytes()}

    await admin.load("kinds", files)

    assert (await admin.ask("kinds", "总销售额"))["rows"] == [[11]]
    assert await admin.rows("kinds", "SELECT weight FROM parcels") == [[9]]
    url = checkout.secrets()["LL_DATABASE_URL"].replace("postgres:5432", f"127.0.0.1:{deployed.port('postgres', 5432)}")
    db = await asyncpg.connect(url)
    reaches = "SELECT has_database_privilege(rolname, 'leadline', 'CONNECT') FROM pg_roles WHERE rolname ~ 'files'"
    assert {allowed for (allowed,) in await db.fetch(reaches)} == {False}
    await db.close()


async def test_a_turn_is_answered_exported_and_traced(admin, sales, collector):
    turn = await admin.chat(sales, "total amount")
    [result] = turn["results"]
    file = await admin.call(
        "export_result", project_id=sales, session_id=turn["session_id"], number=result["number"], format="xlsx"
    )

    assert result["rows"] == [[TOTAL]] and file["row_count"] == 1

    async def is_traced():
        seen = {span.service for span in collector.spans if span.trace_id == turn["trace_id"]}
        return seen >= {f"leadline-{name}" for name in ("gateway", "supervisor", "query")}

    await eventually(is_traced, 60)


async def test_a_model_is_called(admin, sales):
    async with endpoint(admin, "default") as model:
        model.will(calls("query_data", query_text="total amount", final=False), says(f"It is {TOTAL}."))

        assert (await admin.chat(sales, "Tell me, friend, how rich we have become"))["answer"] == f"It is {TOTAL}."


async def test_a_why_an_alert_and_a_dashboard(admin, sales):
    why = await admin.chat(sales, "why did amount change yesterday?")
    alert = await admin.chat(sales, "alert me when amount is below 5")
    points = [[f"{day}T00:00:00Z", amount] for day, _, amount in ORDERS[::-2]]
    detected = await admin.post("/v1/alerts/detect", json={"points": points})
    [starter] = (await admin.call("list_dashboards", project_id=sales))["items"]
    tiles = (await admin.call("run_dashboard", project_id=sales, id=starter["id"]))["tiles"]

    assert (why["status"], alert["status"]) == ("success", "success"), (why, alert)
    assert len((await admin.call("list_alert_rules", project_id=sales))["items"]) == 1
    assert len(detected.json()["points"]) == 70
    assert tiles and all(tile["result"] for tile in tiles)


async def test_a_report_is_drawn_exported_and_mailed(admin, sales):
    report = await admin.call("generate_report", project_id=sales, description="weekly report")
    await admin.call("export_report", project_id=sales, id=report["id"], format="xlsx")
    async with mail_inbox() as inbox:
        await admin.call(
            "send_report", project_id=sales, id=report["id"], channel_ids=[await inbox.channel(admin, sales)]
        )
        [mail] = await inbox.received(1, PATIENCE)

    assert "<svg" in report["html_content"] and pictures_of(mail)


async def test_an_ai_client_asks_over_mcp(deployed, checkout, sales):
    async with mcp_client(deployed.url("mcp-gateway", 8421), checkout.secrets()["LL_ADMIN_KEY"]) as client:
        assert (await use(client, "query_data", project_id=sales, query_text="total amount"))["rows"] == [[TOTAL]]


async def test_a_password_is_set_and_signs_in(admin):
    secret, headers = {"password": "a long and unusual phrase"}, {"X-Leadline": "1"}
    token = urlsplit((await admin.call("invite_user", user_id="ann"))["url"]).fragment
    async with Api(admin.base_url) as browser:
        assert (await browser.post("/join", json={"token": token, **secret}, headers=headers)).is_success
        assert (await browser.post("/signin/password", json={"user_id": "ann", **secret}, headers=headers)).is_success


async def test_an_outside_login_appends_rows_and_asks(deployed, admin):
    await admin.load("shop", {"orders.csv": "region,amount\nNorth,3\nSouth,4\n"})
    shop = Client("shop", f"nats://shop:{SHOP_PASSWORD}@127.0.0.1:{deployed.port('nats', 4222)}", admin)
    await shop.act_as("admin")
    async with await nats.connect(shop.url) as shop.connection:
        await shop.send("rows.append", project_id="shop", table="orders", rows=[{"region": "East", "amount": 5}])
        assert await shop.handled() == []
        await shop.send("question.ask", project_id="shop", message="total amount")
        [event] = await shop.read()

    assert event["data"]["record"]["results"][0]["rows"] == [[12]]


async def test_documents_of_each_kind_are_read(admin):
    shelf = unique("shelf")
    files = {
        "a.pdf": documents.pdf("Parking is free"),
        "b.docx": documents.word("Lunch", "noon"),
        "c.md": documents.HANDBOOK,
    }
    for name, content in files.items():
        await documents.add(admin, shelf, name, content)

    assert [(await documents.sources(admin, shelf, word))[0] for word in ("parking", "lunch", "hotels")] == [*files]


async def test_two_replicas_share_chroma_and_rebuild_it_after_it_is_lost(deployed, containers, admin):
    shelf, chroma = unique("shelf"), containers["chroma"]
    collections = f"{deployed.url('chroma', 8000)}/api/v2/tenants/default_tenant/databases/default_database/collections"

    async def is_found():
        """By both replicas, most likely. It has only stop words, so only its vector can find it."""
        replies = [await documents.search(admin, shelf, "what is it") for _ in range(12)]
        return all(
            each["references"] and each["references"][0]["source"] == "a.txt" and not each["notes"] for each in replies
        )

    async def shelves():
        async with httpx.AsyncClient(trust_env=False) as client:
            ids = [each["id"] for each in (await client.get(collections)).json()]
            return {each: (await client.get(f"{collections}/{each}/count")).json() for each in ids}

    await deployed.start(replace(containers["knowledge"], host="knowledge-2"))
    await deployed.ready("knowledge-2")
    async with endpoint(admin, "embedding"):
        await documents.add(admin, shelf, "a.txt", "what is it")
        await eventually(is_found, PATIENCE)
        before = await shelves()
        added = await asyncio.gather(*(documents.add(admin, shelf, f"{n}.txt", f"parcel {n}") for n in range(12)))
        await asyncio.gather(*(admin.call("delete_document", document_id=each["id"]) for each in added[:5]))
        await eventually(is_found, PATIENCE)
        after = await shelves()
        assert before.keys() <= after.keys() and 8 in after.values(), "No replica has made a shelf anew."

        assert await deployed.stop("chroma") == {"chroma": 0}
        assert (await documents.sources(admin, shelf, "parcel 9"))[0] == "9.txt"
        await deployed.start(chroma)
        await eventually(is_found, PATIENCE)
        assert after.items() <= (await shelves()).items(), "An outage is no reason to rebuild."

        await deployed.stop("chroma")
        shutil.rmtree(deployed.place(chroma, "/home/leadline"))
        await deployed.start(chroma)
        await eventually(is_found, PATIENCE)
        assert 8 in (await shelves()).values()

        deployed.running["chroma"][1].suspend()
        try:
            assert (await documents.sources(admin, shelf, "parcel 9"))[0] == "9.txt"
        finally:
            deployed.running["chroma"][1].resume()
        await eventually(is_found, PATIENCE)
    assert await deployed.stop("knowledge-2") == {"knowledge-2": 0}


async def test_services_write_only_where_they_may_and_stop_within_their_grace(deployed, containers, admin, sales):
    for host, (_, process) in deployed.running.items():
        family = [process, *process.children(recursive=True)]
        print(f"{host}: {sum(each.memory_info().rss for each in family) / 1e6:.0f} MB resident")

    assert await deployed.stop(*SERVICES) == dict.fromkeys(SERVICES, 0)

    for container in (containers[name] for name in SERVICES):
        assert '"level": "error"' not in deployed.log(container.host), deployed.log(container.host)
        assert "/home/leadline" in container.mounts or not [*deployed.place(container, "/home/leadline").iterdir()]
        installed = deployed.image(container).path("/opt/leadline")
        built = installed.lstat().st_mtime
        assert [path for path in installed.resolve().rglob("*") if path.lstat().st_mtime > built] == []
        assert not await deployed.passes_check(container)
        await deployed.start(container)
    await deployed.ready(*SERVICES)
    assert (await admin.ask(sales, "total amount"))["rows"] == [[TOTAL]]
