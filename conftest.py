import gc
import os
from datetime import UTC, datetime

import hypothesis
import pytest
import yaml

from leadline.cli.demo.install import install, install_records
from leadline.cli.stack import logins
from leadline.contracts.access import Caller
from leadline.contracts.knowledge import AWAIT_DOCUMENT, OfIngestion
from leadline.runtime import models, telemetry
from leadline.runtime.bus import Bus
from leadline.runtime.secrets import Vault
from support.model import KEY, scripted_model
from support.reading import end_idle_readers
from support.stack import SHOP_SQL, running_stack, unique

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith(("LEADLINE_", "OTEL_", "LANGFUSE_"))]:
    if name != "LEADLINE_PROGRAMS":
        del os.environ[name]


def pytest_addoption(parser):
    parser.addoption("--containers", action="store_true", help="Take the stack's servers from a Docker engine.")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="module", autouse=True)
async def readers():
    yield
    await end_idle_readers()


@pytest.fixture(scope="session")
def log_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "leadline.log"
    telemetry.configure("tests", path)
    return path


@pytest.fixture(scope="session")
async def server_urls(request, tmp_path_factory):
    if not request.config.getoption("--containers"):
        yield None
        return
    from support.deployed.containers import servers_in_containers

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(logins, "add", lambda *_: pytest.skip("Outside logins are made on a home's own NATS."))
        async with servers_in_containers(tmp_path_factory.mktemp("checkout")) as urls:
            yield urls


@pytest.fixture(scope="session")
async def stack(tmp_path_factory, log_file, server_urls):
    async with running_stack(tmp_path_factory.mktemp("home"), server_urls) as stack:
        yield stack


@pytest.fixture(scope="session")
def admin(stack):
    return stack.admin


@pytest.fixture(scope="session")
async def bus(stack):
    bus = Bus(stack.settings.nats_url.get_secret_value(), "tests", Vault(stack.settings.secret_key))
    async with bus.running():
        yield bus


@pytest.fixture(scope="session")
async def shop(stack):
    """The project `shop`, on the database `shop`, with only its drafted model."""
    return await stack.project(SHOP_SQL, "shop")


@pytest.fixture(scope="session")
def demo_now():
    return datetime(2025, 6, 18, 15, 30, tzinfo=UTC)


@pytest.fixture(scope="session")
async def demo(stack, bus, demo_now):
    """The project `demo`, on the database `leadline_demo`."""
    await install(stack.settings, bus, Caller(**await stack.admin.call("whoami")), 300_000, demo_now)
    return "demo"


@pytest.fixture
async def model(admin):
    await models.load()
    async with scripted_model() as model:
        await admin.call("set_model_endpoint", model="openai/scripted", base_url=model.url, api_key=KEY)
        yield model
        await admin.call("delete_model_endpoint")


@pytest.fixture(scope="session")
async def records(stack, bus, demo_now):
    """The project `demo-records`, with the built-in scenarios' documents."""
    for job in await install_records(stack.settings, bus, Caller(**await stack.admin.call("whoami")), demo_now):
        await bus.call(AWAIT_DOCUMENT, OfIngestion(ingestion_id=job.id), Caller(**await stack.admin.call("whoami")))
    return "demo-records"


@pytest.fixture
def scenario(stack, tmp_path, monkeypatch):
    """Writes a scenario into the server's folder, and gives its id."""

    def write(**fields):
        fields = {"id": unique("scenario"), **fields}
        (write.folder / f"{fields['id']}.yaml").write_text(yaml.safe_dump(fields), "utf-8")
        return fields["id"]

    write.folder = tmp_path / "scenarios"
    write.folder.mkdir()
    monkeypatch.setattr(stack.settings, "scenarios", write.folder)
    return write
