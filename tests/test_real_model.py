"""What `make real-model` relies on: its own check of prose, and tools that llama.cpp takes."""

import json

import pytest

from evals.small_model.strays import unsupported
from support.model import says

SOURCES = ['[["iOS", 12345.678, 0.1234], ["2025-06-11", 381]]', "Work out 17% of 2,340", "给我三条建议，看二十五天"]


@pytest.mark.parametrize(
    "prose",
    [
        *("12,345.68 or 12346", "12.3k, 1.2万", "12.3% and 17%", "On 2025-06-11 it was 381.", "1. See r2.\n2. And #3."),
        *("3条建议，25天", "三百八十一人，百分之十七，二千三百四", "一个问题，十分重要，一起看"),
    ],
)
def test_a_number_with_a_source_passes_however_it_is_rounded(prose):
    assert unsupported(prose, SOURCES) == []


@pytest.mark.parametrize(
    "number", ["12,345.6", "382", "13%", "2万", "1 million", "forty", "three hundred", "三十", "4", "百分之三", "五成"]
)
def test_any_other_is_found(number):
    assert unsupported(f"It came to {number} in all.", SOURCES) == [number]


async def test_tools_are_offered_without_the_limits_that_llama_cpp_refuses(admin, shop, model):
    model.will(says("Fine."))

    await admin.chat(shop, "what do you make of it?")

    tools = json.dumps(model.requests[0]["tools"])
    assert '"query_text"' in tools
    assert [word for word in ("pattern", "maxLength", "maxItems") if f'"{word}":' in tools] == []


def test_a_small_count_in_chinese_needs_a_source_too():
    assert unsupported("有四条建议和三条理由。", SOURCES) == ["四"]
