"""The SDK speaks httpx2. This sends its requests through the URL guard's client, and bounds their replies."""

from collections.abc import AsyncIterator

import httpx
import httpx2

from leadline.contracts.errors import SourceFailed, TooLarge
from leadline.runtime.urls import Guard

LARGEST_MESSAGE = 4 * 2**20


class _Body(httpx2.AsyncByteStream):
    def __init__(self, reply: httpx.Response) -> None:
        self._reply = reply

    async def __aiter__(self) -> AsyncIterator[bytes]:
        # A stream of events may go on for ever. The SDK bounds each of them.
        is_bounded = not self._reply.headers.get("content-type", "").startswith("text/event-stream")
        async for chunk in self._reply.aiter_raw():
            if is_bounded and self._reply.num_bytes_downloaded > LARGEST_MESSAGE:
                raise TooLarge(f"Its reply is over {LARGEST_MESSAGE // 2**20} MiB")
            yield chunk

    async def aclose(self) -> None:
        await self._reply.aclose()


class _Transport(httpx2.AsyncBaseTransport):
    def __init__(self, guard: Guard) -> None:
        self._client = guard.client()

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        timeout = httpx.Timeout(None, connect=10).as_dict()
        content, extensions = await request.aread(), {"timeout": timeout}
        sent = httpx.Request(
            request.method, str(request.url), headers=request.headers.raw, content=content, extensions=extensions
        )
        reply = await self._client.send(sent, stream=True)
        is_refused = reply.status_code in (401, 403) and request.method == "POST"
        if is_refused or reply.headers.get("content-encoding", "identity") != "identity":
            await reply.aclose()
            raise SourceFailed(
                f"It refuses the credentials, with HTTP {reply.status_code}"
                if is_refused
                else "It compresses its replies, though asked not to"
            )
        return httpx2.Response(reply.status_code, headers=reply.headers.raw, stream=_Body(reply))

    async def aclose(self) -> None:
        await self._client.aclose()


def guarded_client(guard: Guard, headers: dict[str, str]) -> httpx2.AsyncClient:
    """Without compression, by which a small reply could pass the bound and then fill the memory."""
    headers = headers | {"Accept-Encoding": "identity"}
    return httpx2.AsyncClient(transport=_Transport(guard), headers=headers, trust_env=False)
