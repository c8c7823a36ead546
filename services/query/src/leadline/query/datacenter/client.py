"""A DataCenter as a source: questions are read here, and their typed queries run there."""

import asyncio
import random
import time
from datetime import datetime
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx
from pydantic import ValidationError
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from leadline.contracts import datacenter as api
from leadline.contracts.errors import DeadlineExceeded, ErrorBody, InvalidQuery, SourceFailed
from leadline.contracts.operation import Operation, Out
from leadline.contracts.query import Query
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import Language
from leadline.query.sources.dsn import Dsn

_ATTEMPTS = 5
_FIRST_PAUSE = 0.2
_TRY_AGAIN = (429, 503)


class DataCenter:
    def __init__(self, dsn: Dsn, timeout: float) -> None:
        self.dsn = dsn
        self._timeout = timeout
        parts = urlsplit(dsn.url)
        self._scope = dict(parse_qsl(parts.query))
        # Redirects are not followed, so the key goes only to the host that was named.
        self._http = httpx.AsyncClient(
            base_url=f"{parts.scheme.partition('+')[2]}://{parts.netloc.rpartition('@')[2]}{parts.path}",
            headers={"X-API-Key": dsn.password},
            timeout=httpx.Timeout(timeout + 5, connect=5),
        )

    async def catalog(self) -> api.MetricsCatalog:
        return await self._call(api.METRICS_CATALOG, {})

    async def run(self, asked: Query | str, now: datetime, language: Language, max_rows: int) -> QueryResult:
        """Always fresh, or the two caches' lifetimes would add up."""
        body: dict[str, Any] = {"now": now.isoformat(), "language": language, "fresh": True, "max_rows": max_rows}
        operation: Operation[Any, QueryResult]
        if isinstance(asked, str):
            operation, body["sql"] = api.SQL_QUERY, asked
        else:
            body["query"] = asked.model_dump(mode="json", exclude_defaults=True)
            shaped = api.TIMESERIES if asked.grain else api.DISTRIBUTION if asked.dimensions else api.AGGREGATE
            operation = shaped if asked.metrics else api.FREE_QUERY
        return (await self._call(operation, body)).model_copy(update={"data_source": "datacenter"})

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _call(self, operation: Operation[Any, Out], fields: dict[str, Any]) -> Out:
        reply = await self._send(operation, self._scope | fields)
        try:
            if reply.is_success:
                return operation.output.model_validate_json(reply.content)
            error = ErrorBody.model_validate_json(reply.content)
        except ValidationError:
            raise self._failed(f"it sent status {reply.status_code} with a body that is not the protocol's") from None
        message = self.dsn.scrub(error.message)
        if error.code in (InvalidQuery.code, DeadlineExceeded.code):
            raise ErrorBody(code=error.code, message=message).to_error()
        raise self._failed("it refused the API key" if reply.status_code == 401 else message.rstrip("."))

    async def _send(self, operation: Operation[Any, Any], fields: dict[str, Any]) -> httpx.Response:
        """Every call only reads, so it is safe to repeat."""
        route, give_up = operation.route, time.monotonic() + self._timeout
        assert route
        content: dict[str, Any] = {"json" if route.has_body else "params": fields}
        for attempt in range(_ATTEMPTS):
            pause = _FIRST_PAUSE * 2**attempt * random.uniform(0.75, 1)
            try:
                reply = await self._http.request(route.method, route.path, **content)
            except (httpx.ReadTimeout, httpx.ConnectTimeout):
                raise self._failed("it did not answer in time") from None
            except httpx.HTTPError as error:
                reason = f"the connection failed ({self.dsn.scrub(str(error))})"
            else:
                if reply.status_code not in _TRY_AGAIN:
                    return reply
                pause = max(pause, _retry_after(reply))
                reason = f"it is busy (status {reply.status_code}); try again in {pause:.0f} s"
            if attempt == _ATTEMPTS - 1 or time.monotonic() + pause > give_up:
                break
            await asyncio.sleep(pause)
        raise self._failed(reason)

    def _failed(self, reason: str) -> SourceFailed:
        return SourceFailed(f"The DataCenter at {self.dsn.label} failed: {reason}.")


def _retry_after(reply: httpx.Response) -> float:
    try:
        return Retry().parse_retry_after(reply.headers.get("retry-after", "0"))
    except InvalidHeader:
        return 0
