"""Calls through litellm to scripted servers. These need no other service."""

import json
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from leadline.contracts.endpoints import ModelEndpoint, OwnModel
from leadline.contracts.errors import InvalidInput, ModelFailed
from leadline.contracts.registry import OPERATIONS
from leadline.runtime import models
from leadline.runtime.models import calling, wire
from leadline.runtime.models.routes import PUBLIC_URLS, route_to, routes_for
from leadline.runtime.settings import Settings
from support.model import KEY, Reply, says, scripted_model, stalls, vector_of
from support.model_formats import Gemini
from support.network import loopback_only
from support.stack import eventually

HELLO = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}]
PARAMETERS = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TOOLS = [{"type": "function", "function": {"name": "weather", "description": "Today's.", "parameters": PARAMETERS}}]
FORMATS = ["openai/gpt-4o", "anthropic/claude-sonnet-4-5", "gemini/gemini-2.5-flash"]
COMPATIBLE = ["deepseek/deepseek-chat", "zai/glm-4.6", "dashscope/qwen-plus", "ollama/qwen3:8b", "ollama_chat/x", "x"]
SERVERS_OWN = "held-by-the-server-0123"


@pytest.fixture(autouse=True)
async def dns(monkeypatch, log_file):
    await models.load()
    for prefix in "OPENAI ANTHROPIC GEMINI GOOGLE DEEPSEEK ZAI DASHSCOPE OLLAMA HOSTED_VLLM AZURE".split():  # noqa: SIM905
        monkeypatch.setenv(f"{prefix}_API_KEY", SERVERS_OWN)
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", SERVERS_OWN)
    with loopback_only() as names:
        yield names


@pytest.fixture
async def server():
    async with scripted_model() as server:
        yield server


@pytest.fixture
async def spare():
    async with scripted_model() as server:
        yield server


@pytest.fixture
def pauses(monkeypatch):
    """The waits between tries, which are skipped."""
    waited = []

    async def skip(seconds):
        waited.append(seconds)

    monkeypatch.setattr(calling, "sleep", skip)
    return waited


def at(server, name="openai/scripted", api_key=KEY):
    base_url = server.root if name.startswith(("anthropic", "ollama")) else server.url
    return {"model": name, "base_url": base_url, "api_key": api_key}


def llm(configured=None, own=None, private_hosts=("127.0.0.1",), **tuning):
    endpoint = ModelEndpoint(**configured or {"model": "openai/unused"}, **tuning)
    settings = Settings.model_construct(model_timeout=20, private_hosts=list(private_hosts))
    return models.LanguageModel(routes_for(endpoint, OwnModel(**own or {})), endpoint, settings)


def as_configured_or_own(address, own, **tuning):
    return llm(None, address, **tuning) if own else llm(address, **tuning)


class Screen:
    def __init__(self):
        self.pieces, self.resets = [], 0

    async def write(self, text):
        self.pieces.append(text)

    async def reset(self):
        self.pieces, self.resets = [], self.resets + 1


@pytest.mark.parametrize("own", [False, True], ids=["configured", "own"])
@pytest.mark.parametrize("name", FORMATS + COMPATIBLE)
async def test_text_streams_and_parallel_calls_make_a_second_round(server, name, own):
    wanted = [("weather", {"city": "Oslo"}), ("weather", {"city": "上海"})]
    server.will(Reply("Let me look.", wanted, usage=(120, 30)), says("Cold and warm."))
    model, screen = as_configured_or_own(at(server, name), own), Screen()

    first = await model.complete(HELLO, TOOLS, screen.write)
    calls = first.message["tool_calls"]
    results = [{"role": "tool", "tool_call_id": call["id"], "content": f"degrees-{n}"} for n, call in enumerate(calls)]
    stored = json.loads(json.dumps(first.message))
    second = await model.complete([*HELLO, stored, *results], TOOLS, may_call=False)

    assert screen.pieces == ["Let", " me", " look."]
    assert [(call["function"]["name"], json.loads(call["function"]["arguments"])) for call in calls] == wanted
    assert len({call["id"] for call in calls}) == 2
    assert (first.input_tokens, first.output_tokens, first.cut_off) == (120, 30, False)
    assert second.message["content"] == "Cold and warm."
    sent = server.requests[1]
    assert sent["authorization"].removeprefix("Bearer ") == KEY
    if name.startswith("anthropic"):
        asked, answered = (message["content"] for message in sent["messages"][1:])
        assert [block["id"] for block in asked[1:]] == [block["tool_use_id"] for block in answered]
        assert sent["tool_choice"] == {"type": "none"}
        assert sent["system"][-1]["cache_control"] == {"type": "ephemeral"}
        assert "cache_control" in json.dumps(answered[-1])
    elif name.startswith("gemini"):
        asked, answered = (content["parts"] for content in sent["contents"][1:])
        assert Gemini.SIGNATURE in [part.get("thoughtSignature") for part in asked]
        assert [next(iter(part.values()))["name"] for part in answered] == ["weather"] * 2
        assert sent["toolConfig"]["functionCallingConfig"]["mode"] == "NONE"
    else:
        assert sent["messages"][-2:] == results
        assert [call["id"] for call in sent["messages"][2]["tool_calls"]] == [call["id"] for call in calls]
        assert (sent["tool_choice"], sent["model"]) == ("none", name.rpartition("/")[2])
        assert "cache_control" not in json.dumps(sent)
    assert "degrees-1" in json.dumps(sent)


@pytest.mark.parametrize("name", FORMATS)
async def test_a_cut_off_reply_says_so(server, name):
    # Gemini sends a call whole or not at all.
    calls = [] if name.startswith("gemini") else [("weather", '{"city": "Os')]
    server.will(Reply("Half", calls, finish_reason="length"))

    assert (await llm(at(server, name)).complete(HELLO, TOOLS)).cut_off


@pytest.mark.parametrize("name", FORMATS)
async def test_every_tool_of_the_product_can_be_sent(server, name):
    tools = {operation.name: operation.tool_schema() for operation in OPERATIONS.values() if operation.tool}
    server.will(says("Hi"))

    await llm(at(server, name)).complete(HELLO, list(tools.values()))

    sent = json.dumps(server.requests[0]["tools"])
    assert [name for name in tools if f'"name": "{name}"' not in sent] == []


async def test_a_bare_name_may_have_a_slash(server):
    server.will(says("Hi"))
    await llm(at(server, "Qwen/Qwen3-8B", None)).complete(HELLO)

    assert (server.requests[0]["model"], server.requests[0]["authorization"]) == ("Qwen/Qwen3-8B", "Bearer none")


def test_ollama_needs_no_url():
    assert route_to(ModelEndpoint(model="ollama/qwen3")).base_url == "http://localhost:11434"


async def test_a_name_with_no_provider_gets_the_list():
    with pytest.raises(ModelFailed, match="names no provider.*anthropic/"):  # noqa: RUF043
        await llm({"model": "claude/best"}).complete(HELLO)


async def test_the_call_sets_the_temperature_and_the_endpoint_the_length(server):
    server.will(says("Hi"), says("Hi"))
    model = llm(at(server), temperature=0.7, max_tokens=900)
    await model.complete(HELLO)
    await model.complete(HELLO, temperature=0, max_tokens=10)

    assert [(sent["temperature"], sent["max_tokens"]) for sent in server.requests] == [(0.7, 900), (0, 900)]


@pytest.mark.parametrize("own", [False, True], ids=["configured", "own"])
@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("status", "tries", "advice"),
    [(401, 1, "refused the API key"), (429, 3, "rate limit"), (500, 3, r"failed: .*Refused"), (400, 1, "Refused")],
)
async def test_an_error_ends_with_advice_and_without_the_key(
    server, pauses, log_file, name, own, status, tries, advice
):
    server.will(*[Reply(status=status)] * tries)

    with pytest.raises(ModelFailed, match=advice) as failure:
        await as_configured_or_own(at(server, name), own, retries=2).complete(HELLO)

    assert KEY not in failure.value.message + log_file.read_text()
    assert len(pauses) == tries - 1
    assert pauses == sorted(pauses)


@pytest.mark.parametrize("name", FORMATS)
async def test_a_short_retry_after_is_honoured_and_a_long_one_is_not_waited_for(server, pauses, name):
    server.will(*(Reply(status=429, headers={"Retry-After": seconds}) for seconds in ("7", "600")))

    with pytest.raises(ModelFailed, match="rate limit"):
        await llm(at(server, name), retries=5).complete(HELLO)
    assert pauses == [7]


@pytest.mark.parametrize("own", [False, True], ids=["configured", "own"])
@pytest.mark.parametrize("name", FORMATS)
async def test_a_server_that_is_down_is_tried_again(pauses, name, own):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = {"model": name, "base_url": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        with pytest.raises(ModelFailed, match="cannot be reached"):
            await as_configured_or_own(address, own).complete(HELLO)

    assert len(pauses) == 1


@pytest.mark.parametrize("name", FORMATS)
async def test_a_stream_that_breaks_off_is_never_taken_for_the_whole_reply(server, pauses, name):
    server.will(says("Revenue fell", breaks=True), says("Revenue fell a little"))
    screen = Screen()

    completion = await llm(at(server, name)).complete(HELLO, (), screen.write, screen.reset)

    assert completion.message["content"] == "".join(screen.pieces) == "Revenue fell a little"
    assert screen.resets == 1


async def hangs_up(server):
    async def is_closed():
        return server.open_streams == 0

    await eventually(is_closed, 5)


@pytest.mark.parametrize("name", FORMATS)
async def test_silence_ends_the_call(server, name):
    server.will(stalls())

    with pytest.raises(ModelFailed, match="did not answer in time"):
        await llm(at(server, name), timeout=1).complete(HELLO)
    await hangs_up(server)


async def test_a_model_that_dribbles_meets_the_time_limit(server):
    server.will(says("and", repeat_every=0.1))

    with pytest.raises(ModelFailed, match="did not finish in 1 seconds"):
        await llm(at(server), time_limit=1).complete(HELLO)


@pytest.mark.parametrize("name", FORMATS)
async def test_a_model_that_talks_for_ever_is_cut_off(server, name):
    server.will(says("on" * 200, repeat_every=0.001))

    completion = await llm(at(server, name)).complete(HELLO, max_tokens=100)
    await hangs_up(server)

    assert completion.cut_off
    assert completion.output_tokens < 2000


@pytest.mark.parametrize("failing", [[stalls], [lambda: Reply(status=401)], [lambda: Reply(status=503)] * 2])
async def test_the_fallback_starts_over_with_its_own_key(server, spare, pauses, failing):
    server.will(*(reply() for reply in failing))
    spare.will(says("From the spare"))
    model, screen = llm(at(server), timeout=1, fallback=at(spare, FORMATS[1], "spare-key")), Screen()

    completion = await model.complete(HELLO, (), screen.write, screen.reset)

    assert ("".join(screen.pieces), completion.model_name) == ("From the spare", FORMATS[1])
    assert spare.requests[0]["authorization"] == "spare-key"


async def test_both_failures_are_told(server, spare):
    server.will(Reply(status=401))
    spare.will(Reply(status=404))

    with pytest.raises(ModelFailed, match=r"scripted refused the API key.*spare was not found"):
        await llm(at(server), fallback=at(spare, "spare")).complete(HELLO)


async def test_the_callers_own_error_is_not_the_models(server):
    async def lose_the_lease(text):
        raise TimeoutError

    server.will(says("Hi there"))
    with pytest.raises(TimeoutError):
        await llm(at(server)).complete(HELLO, on_text=lose_the_lease)


async def test_without_reported_usage_the_estimate_counts(server):
    server.will(says("one two three"))

    completion = await llm(at(server)).complete(HELLO, TOOLS)

    assert (completion.input_tokens, completion.output_tokens) == (models.count_tokens(HELLO, TOOLS), 5)


async def test_a_call_is_one_span_with_no_prompt_or_key(server, pauses, monkeypatch):
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(calling, "tracer", provider.get_tracer("test"))
    server.will(Reply(status=500), says("Hi", usage=(11, 2)), Reply(status=400))

    await llm(at(server)).complete(HELLO)
    with pytest.raises(ModelFailed):
        await llm(at(server)).complete(HELLO)

    good, bad = exporter.get_finished_spans()
    assert (good.name, good.attributes["gen_ai.request.model"]) == ("model", "openai/scripted")
    assert (good.attributes["gen_ai.usage.input_tokens"], good.attributes["gen_ai.usage.output_tokens"]) == (11, 2)
    assert bad.status.description == "model_failed"
    assert not any(text in good.to_json() + bad.to_json() for text in (KEY, "Hello", "Refused"))


@pytest.mark.parametrize("name", ["openai/embedder", "ollama/embedder"])
async def test_embeddings_keep_their_order_across_batches(server, name):
    endpoint, texts = ModelEndpoint(**at(server, name)), [f"text {number}" for number in range(25)]

    vectors = await models.Embedder([route_to(endpoint)], endpoint, Settings.model_construct()).embed(texts)

    assert vectors == [vector_of(text) for text in texts]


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


@pytest.mark.parametrize(
    "text",
    [
        "Revenue fell on Android in the United States last week, while the other platforms held steady. " * 9,
        "上周美国地区安卓端的付费金额明显下降，其他平台基本持平，主要原因是支付渠道出现故障。" * 9,
        json.dumps([[f"2025-06-{day:02}", "iOS", day * 1234.567] for day in range(1, 31)]),
        json.dumps(TOOLS * 9),
    ],
    ids=["English", "Chinese", "rows", "schema"],
)
async def test_the_estimate_is_generous_but_near(text):
    exact = len((await models.load()).encode(model="gpt-4", text=text))

    assert exact <= models.count_tokens([{"role": "user", "content": text}]) <= 1.7 * exact


@given(st.text(st.characters()), st.text())
def test_more_text_is_never_fewer_tokens(text, more):
    shorter, longer = ([{"role": "user", "content": content}] for content in (text, text + more))

    assert 0 < models.count_tokens(shorter) <= models.count_tokens(longer)
