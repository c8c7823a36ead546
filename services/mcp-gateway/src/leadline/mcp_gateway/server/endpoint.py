"""/mcp over HTTP: checks each request's site and caller, and hands it to a transport."""

import asyncio
import importlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Self

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from leadline.contracts.errors import InvalidInput
from leadline.mcp_gateway.server import access, catalogue
from leadline.runtime.bus import Bus
from leadline.runtime.cache import Cache
from leadline.runtime.http import headers_of
from leadline.runtime.rates import Rates
from leadline.runtime.settings import Settings
from leadline.runtime.wrapper import as_leadline_error

if TYPE_CHECKING:
    from leadline.mcp_gateway.server.transports import Transports

_SERVER_ERROR = -32000


class Endpoint:
    def __init__(self, bus: Bus, settings: Settings) -> None:
        self._bus = bus
        self._settings = settings
        self._cache = Cache(settings.redis_url.get_secret_value())
        self._rates = Rates(self._cache, settings.requests_per_minute)
        self._wanted = asyncio.Event()
        self._loading: asyncio.Future[Transports] = asyncio.Future()
        self._loaded: Transports | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        task = asyncio.create_task(self._keep_transports())
        try:
            async with self._rates.sharing():
                yield self
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
            await self._cache.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            scope[access.VISIT] = await self._admit(Request(scope))
            self._wanted.set()
            app = (await asyncio.shield(self._loading)).app_for(scope)
        except Exception as raised:
            error = as_leadline_error(raised)
            # In JSON-RPC's form, whose message clients pass on to their users.
            body = {"code": _SERVER_ERROR, "message": error.message, "data": {"code": error.code}}
            if self._loaded:
                self._loaded.shut_out(scope)
            app = JSONResponse({"jsonrpc": "2.0", "id": None, "error": body}, error.status, headers_of(error))
        await app(scope, receive, send)

    async def _admit(self, request: Request) -> access.Visit:
        access.require_own_site(request, self._settings)
        query = dict(request.query_params)
        if self._loaded:
            query = self._loaded.opening_query(request.scope) or query
        token = access.token_of(request, query, self._settings)
        caller = await access.identify(token, self._bus, self._settings)
        self._rates.admit(caller.user_id)
        categories = frozenset(query.get("tools", "").replace(",", " ").split())
        if unknown := categories - {*catalogue.CATEGORIES, catalogue.ALL}:
            known = ", ".join(catalogue.CATEGORIES)
            raise InvalidInput(f"There is no category of tools '{min(unknown)[:80]}'. Choose from {known}, or all.")
        only_project = next(iter(caller.roles)) if len(caller.roles) == 1 else None
        return access.Visit(caller, categories, query.get("project") or only_project)

    async def _keep_transports(self) -> None:
        await self._wanted.wait()
        try:
            module = await asyncio.to_thread(importlib.import_module, f"{__package__}.transports")
        except ImportError as error:
            self._loading.set_exception(error)
            return
        async with module.Transports(self._bus, self._settings).running() as transports:
            self._loaded = transports
            self._loading.set_result(transports)
            await asyncio.Event().wait()
