"""Each provider's names and wire format."""

import json

import pytest

from leadline.contracts.endpoints import ModelEndpoint
from leadline.contracts.errors import ModelFailed
from leadline.contracts.registry import OPERATIONS
from leadline.runtime import models
from leadline.runtime.models.routes import route_to
from leadline.runtime.settings import Settings
from support.model import KEY, Reply, says, vector_of
from support.model_calls import COMPATIBLE, FORMATS, HELLO, TOOLS, Screen, as_configured_or_own, at, llm
from support.model_formats import Gemini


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


@pytest.mark.parametrize("name", ["openai/embedder", "ollama/embedder"])
async def test_embeddings_keep_their_order_across_batches(server, name):
    endpoint, texts = ModelEndpoint(**at(server, name)), [f"text {number}" for number in range(25)]

    vectors = await models.Embedder([route_to(endpoint)], endpoint, Settings.model_construct()).embed(texts)

    assert vectors == [vector_of(text) for text in texts]
