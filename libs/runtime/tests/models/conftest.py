"""Calls go through litellm to scripted servers, and need no other service."""

import pytest

from leadline.runtime import models
from leadline.runtime.models import calling
from support.model import scripted_model
from support.model_calls import SERVERS_OWN
from support.network import loopback_only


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
