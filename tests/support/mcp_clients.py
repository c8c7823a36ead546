"""The official client, on each of Leadline's transports."""

from contextlib import asynccontextmanager

import httpx2
import mcp_types as types
from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from leadline.cli import serving
from leadline.mcp_gateway.main import listening
from leadline.runtime.lifetime import Lifetime
from support.commands import LEADLINE, environment


def key_of(api):
    return api.headers["authorization"].removeprefix("Bearer ")


def _http(headers=None, **_):
    return httpx2.AsyncClient(headers=headers, timeout=60, verify=False, trust_env=False)


@asynccontextmanager
async def mcp_client(url, key, transport="http", query="", **options):
    """`handshake` is Streamable HTTP as it was before 2026-07-28. For `stdio`, `query` is the command's options."""
    async with _http(headers := {"Authorization": f"Bearer {key}"} if key else {}) as http:
        if transport == "stdio":
            variables = environment(URL=url, TOKEN=key)
            server = StdioServerParameters(command=LEADLINE, args=["mcp", *query.split()], env=variables)
        elif transport == "sse":
            server = sse_client(f"{url}/mcp/sse{query}", headers, httpx_client_factory=_http)
        else:
            server = streamable_http_client(f"{url}/mcp{query}", http_client=http)
        usual = {"mode": "legacy" if transport in ("handshake", "sse") else "auto"}
        async with Client(server, **usual | options) as client:
            yield client


async def use(client, tool, /, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return result.structured_content


async def refusal(client, tool, /, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result.structured_content
    return result.content[0].text


class User:
    """Answers each of a client's dialogs in the same way."""

    def __init__(self, action="accept", confirm=True):
        self.asked, self._answer = [], types.ElicitResult(action=action, content={"confirm": confirm})

    async def __call__(self, context, params):
        self.asked.append(params.message)
        return self._answer


@asynccontextmanager
async def own_endpoint(stack, **settings):
    """Another /mcp on the same stack, with other settings. Gives its base URL."""
    with serving.listen("127.0.0.1", 0) as listener:
        async with listening(stack.settings.model_copy(update=settings), listener, Lifetime()):
            yield serving.url_of(listener)
