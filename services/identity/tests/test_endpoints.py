import pytest
from pydantic import SecretStr

from leadline.contracts.endpoints import OwnModel
from leadline.contracts.errors import InvalidInput
from leadline.identity.endpoints import Endpoints
from leadline.runtime import database, models
from leadline.runtime.secrets import Vault
from support.model import KEY, Reply, calls, says, scripted_model, vector_of

HELLO = [{"role": "user", "content": "Hello"}]


@pytest.fixture(autouse=True)
async def forget(admin):
    yield
    for item in (await admin.call("list_model_endpoints"))["items"]:
        await admin.call("delete_model_endpoint", agent=item["agent"])


async def test_the_request_beats_the_agent_which_beats_the_default(stack, bus, admin, model):
    await admin.call("set_model_endpoint", agent="query", model="small", base_url=model.url, temperature=0.2)

    async def name(agent, own=None):
        return (await models.find(bus, stack.settings, agent, "admin", own)).name

    listed = {item["agent"]: item for item in (await admin.call("list_model_endpoints"))["items"]}
    assert [await name("report"), await name("query")] == ["openai/scripted", "openai/small"]
    assert await name("query", OwnModel(model="large")) == "openai/large"
    assert [listed[agent]["source"] for agent in ("query", "report", "embedding")] == ["stored", "default", None]
    assert listed["query"]["temperature"] == 0.2
    assert (await admin.call("delete_model_endpoint", agent="query"))["model"] == "openai/scripted"


async def test_the_settings_come_last_and_never_embed(stack, admin):
    settings = stack.settings.model_copy(update={"model": "openai/set", "model_api_key": SecretStr(KEY)})
    endpoints = Endpoints(settings, Vault(settings.secret_key))
    await admin.call("set_model_endpoint", agent="report", model="openai/stored")

    async with database.create_pool(stack.dsn(), "identity") as db:
        shown = [await endpoints.status(db, agent) for agent in ("report", "query", "embedding")]

    assert [(s.model, s.has_api_key) for s in shown] == [("openai/stored", False), ("openai/set", True), (None, False)]


async def test_with_nothing_configured_there_is_no_model(stack, bus, admin):
    assert await models.find(bus, stack.settings, "supervisor", "admin", OwnModel()) is None
    assert await models.find_embedder(bus, stack.settings, "admin") is None
    assert (await admin.attempt("test_model_endpoint")).status_code == 404


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({"model": "openai/b", "base_url": "http://127.0.0.1:1/v1/"}, True),
        ({"model": "openai/a", "base_url": "http://127.0.0.1:2/v1"}, False),
        ({"model": "openai/a"}, False),
        ({"model": "deepseek/a", "base_url": "http://127.0.0.1:1/v1"}, False),
        ({"model": "openai/a", "base_url": "http://127.0.0.1:1/v1", "api_key": ""}, False),
    ],
)
async def test_a_key_is_kept_only_for_the_same_server(admin, change, kept):
    first = {"model": "openai/a", "base_url": "http://127.0.0.1:1/v1", "api_key": KEY}
    await admin.call("set_model_endpoint", **first, fallback=first)

    status = await admin.call("set_model_endpoint", **change, fallback=change)

    assert (status["has_api_key"], status["fallback"]["has_api_key"]) == (kept, kept)


async def test_keys_are_neither_shown_nor_stored_in_the_clear(stack, admin):
    address = {"model": "openai/a", "api_key": KEY}
    replies = [await admin.call("set_model_endpoint", **address, fallback=address)]
    replies += [await admin.call("list_model_endpoints"), await admin.call("list_audit")]
    replies += [(await admin.attempt("set_model_endpoint", model="a", api_key=f"{KEY} 中")).text]

    assert KEY not in str([replies, await stack.sql("leadline", "TABLE identity.model_endpoints")])
    assert "must be ASCII" in replies[-1]


async def test_only_an_administrator_manages_endpoints(stack):
    user = await stack.user()

    for operation in ("get_model_endpoint", "list_model_endpoints", "test_model_endpoint", "delete_model_endpoint"):
        assert (await user.attempt(operation)).status_code == 403
    assert (await user.attempt("set_model_endpoint", model="openai/a")).status_code == 403


async def test_a_callers_local_url_needs_the_operators_leave(stack, bus, model):
    own = OwnModel(base_url=model.url)
    with pytest.raises(InvalidInput, match="LEADLINE_PRIVATE_HOSTS"):
        await models.find(bus, stack.settings, "supervisor", "admin", own)

    model.will(says("Hi"))
    settings = stack.settings.model_copy(update={"private_hosts": ["127.0.0.1"]})
    await (await models.find(bus, settings, "supervisor", "admin", own)).complete(HELLO)
    assert model.requests[0]["authorization"] == "Bearer none"


async def test_the_embedder_has_an_endpoint_of_its_own(stack, bus, admin, model):
    assert await models.find_embedder(bus, stack.settings, "admin") is None
    address = {"model": "vectors", "base_url": model.url}
    assert (
        await admin.attempt("set_model_endpoint", agent="embedding", **address, fallback=address)
    ).status_code == 422
    await admin.call("set_model_endpoint", agent="embedding", **address)

    embedder = await models.find_embedder(bus, stack.settings, "admin")

    assert (embedder.name, await embedder.embed(["a b"])) == ("openai/vectors", [vector_of("a b")])
    assert (await admin.call("test_model_endpoint", agent="embedding"))["ok"]


@pytest.mark.parametrize(
    ("replies", "answers", "advice"),
    [
        ([says("Pencils are nice.")], True, "did not call the tool"),
        ([Reply(calls=[("get_stock", '{"item": pencil')])], True, "did not call the tool"),
        ([calls("get_stock", item="pencil"), Reply(status=400)], True, "failed"),
        ([Reply(status=404)], False, "Check its name and base URL"),
    ],
)
async def test_a_trial_finds_a_fault_in_the_fallback_too(admin, model, replies, answers, advice):
    async with scripted_model() as spare:
        fallback = {"model": "spare", "base_url": spare.url}
        await admin.call("set_model_endpoint", model="main", base_url=model.url, fallback=fallback)
        model.will(calls("get_stock", item="pencil"), says("42"))
        spare.will(*replies)
        report = await admin.call("test_model_endpoint")

    good, bad = report["trials"]
    assert (report["ok"], good["calls_tools"], good["problem"]) == (False, True, None)
    assert (bad["is_fallback"], bad["answers"], bool(bad["calls_tools"])) == (True, answers, False)
    assert advice in bad["problem"]
