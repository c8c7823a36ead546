"""What the tests of calls to a language model share."""

from leadline.contracts.endpoints import ModelEndpoint, OwnModel
from leadline.runtime import models
from leadline.runtime.models.routes import routes_for
from leadline.runtime.settings import Settings
from support.model import KEY

HELLO = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}]
PARAMETERS = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TOOLS = [{"type": "function", "function": {"name": "weather", "description": "Today's.", "parameters": PARAMETERS}}]
FORMATS = ["openai/gpt-4o", "anthropic/claude-sonnet-4-5", "gemini/gemini-2.5-flash"]
COMPATIBLE = ["deepseek/deepseek-chat", "zai/glm-4.6", "dashscope/qwen-plus", "ollama/qwen3:8b", "ollama_chat/x", "x"]
SERVERS_OWN = "held-by-the-server-0123"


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
