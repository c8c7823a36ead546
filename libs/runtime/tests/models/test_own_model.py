"""A request's own model gets nothing of the server's."""

import json

import pytest
from pydantic import ValidationError

from leadline.contracts.endpoints import ModelEndpoint, OwnModel
from leadline.contracts.errors import InvalidInput, ModelFailed
from leadline.runtime.models import wire
from leadline.runtime.models.routes import PUBLIC_URLS, routes_for
from support.model import Reply, says
from support.model_calls import COMPATIBLE, FORMATS, HELLO, SERVERS_OWN, TOOLS, at, llm

ODD_NAMES = ["openai/gpt-5-codex", "Qwen/Qwen3-8B", *(f"openai/{provider}/x" for provider in PUBLIC_URLS)]


@pytest.mark.parametrize("api_key", [None, " ", "os.environ/OPENAI_API_KEY"])
@pytest.mark.parametrize("name", FORMATS + COMPATIBLE + ODD_NAMES)
async def test_a_callers_url_never_gets_the_servers_key_or_fallback(server, spare, name, api_key):
    server.will(Reply(status=401))
    configured = at(spare, api_key=SERVERS_OWN)

    with pytest.raises(ModelFailed, match="refused the API key"):
        await llm(configured, at(server, name, api_key), fallback=configured).complete(HELLO, TOOLS)

    assert SERVERS_OWN not in json.dumps([server.requests, server.headers])
    assert spare.requests == []


@pytest.mark.parametrize("name", FORMATS + COMPATIBLE + ODD_NAMES)
async def test_every_provider_connects_through_the_guard(server, pauses, name):
    with pytest.raises(ModelFailed, match="LEADLINE_PRIVATE_HOSTS"):
        await llm(None, at(server, name), private_hosts=()).complete(HELLO, TOOLS)

    assert (server.requests, pauses) == ([], [])


async def test_where_litellm_would_use_a_client_of_its_own_nothing_is_sent(server, pauses):
    with pytest.raises(ModelFailed):
        await llm(None, at(server, "anthropic/claude-2"), private_hosts=()).complete(HELLO)

    assert server.requests == []


@pytest.mark.parametrize("name", FORMATS)
async def test_a_callers_server_cannot_redirect(server, spare, pauses, name):
    server.will(Reply(status=307, headers={"Location": f"{spare.url}/chat/completions"}))

    with pytest.raises(ModelFailed):
        await llm(None, at(server, name), retries=0).complete(HELLO)
    assert spare.requests == []


async def test_a_callers_server_cannot_send_without_end(server, monkeypatch):
    monkeypatch.setattr(wire, "_MAX_REPLY_BYTES", 2**20)
    server.will(says("x" * 2**21))

    with pytest.raises(ModelFailed, match="longer than 1 MiB"):
        await llm(None, at(server), retries=0).complete(HELLO)


@pytest.mark.parametrize("name", ["other", "openai/other", "Qwen/Qwen3-8B", "openai/anthropic/claude-2"])
async def test_a_name_alone_stays_on_the_configured_server(server, name):
    server.will(says("Hi"))

    await llm(at(server), {"model": name}).complete(HELLO)

    assert server.requests[0]["model"] == name.removeprefix("openai/")


@pytest.mark.parametrize("own_url", [False, True])
@pytest.mark.parametrize("name", ["bedrock/x", "openai/ollama/x", "openai/responses/x", "a/huggingface/b", "azure/x"])
async def test_a_callers_name_cannot_hold_another_provider(server, name, own_url):
    with pytest.raises(ModelFailed, match="cannot name that provider"):
        await llm(at(server), at(server, name) if own_url else {"model": name}).complete(HELLO)


@pytest.mark.parametrize(
    ("configured", "own"),
    [
        ("openai/x", {"model": "ollama/x"}),
        ("openai/x", {"model": "anthropic/x"}),
        ("openai/x", {"model": "bedrock/y"}),
        ("gemini/x", {"model": "gemini/a/b"}),
        ("bedrock/x", {"model": "bedrock/y"}),
        ("bedrock/x", {"api_key": "k"}),
        ("openai/x", {"model": "ollama/x", "api_key": "k"}),
        (None, {"model": "vertex_ai/x", "api_key": "k"}),
        (None, {"base_url": "https://a.test"}),
    ],
)
def test_a_request_cannot_borrow_the_servers_way_to_another_provider(configured, own):
    with pytest.raises(InvalidInput, match="ai_"):
        routes_for(configured and ModelEndpoint(model=configured), OwnModel(**own))


def test_a_callers_key_goes_to_the_providers_own_address_and_is_not_charged():
    endpoint = ModelEndpoint(model="openai/x", fallback={"model": "deepseek/y"})

    [route] = routes_for(endpoint, OwnModel(model="gemini/z", api_key="mine"))

    assert (route.base_url, route.key, route.charged) == (PUBLIC_URLS["gemini"], "mine", False)


def test_a_made_up_key_for_the_operators_open_server_is_charged():
    [route] = routes_for(ModelEndpoint(model="ollama/x"), OwnModel(api_key="anything"))

    assert route.charged


@pytest.mark.parametrize(
    "own",
    [{"model": name} for name in ("x?key=1", "../x", "a/../b", "x#y", "x y", "x\n", "a%2Fb")]
    + [{"base_url": "http://u:p@a.test"}, {"base_url": "file:///x"}, {"api_key": "a\r\nHost: b"}],
)
def test_nothing_rides_along_in_a_name_url_or_key(own):
    with pytest.raises(ValidationError):
        OwnModel(**own)
