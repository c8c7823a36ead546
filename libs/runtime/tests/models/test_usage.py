"""Tokens, as they are estimated and reported."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leadline.contracts.errors import ModelFailed
from leadline.runtime import models
from leadline.runtime.models import calling
from support.model import KEY, Reply, says
from support.model_calls import HELLO, TOOLS, at, llm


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
