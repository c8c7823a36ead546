"""One replica's line to one outside server. It connects, keeps the stored tools up to date, and connects again."""

import asyncio
import importlib
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import anyio
import structlog

from leadline.contracts.connections import OutsideReply
from leadline.contracts.errors import InvalidInput
from leadline.mcp_gateway.client import tools
from leadline.mcp_gateway.client.target import Target
from leadline.mcp_gateway.failures import cause_of, not_sent, outcome_unknown
from leadline.runtime.database import CONNECTION_LOST, Pool
from leadline.runtime.settings import Settings

if TYPE_CHECKING:
    from leadline.mcp_gateway.client.session import Session

log = structlog.get_logger(__name__)

_TO_CONNECT = 45.0
"""A command such as `npx` may first have to fetch its server."""
_TO_LIST = 10.0
_BETWEEN_LOOKS = 30.0
_AFTER_NEWS = 0.5
_LONGEST_PAUSE = 60.0


class Link:
    def __init__(self, name: str, version: int, target: Target, settings: Settings, pool: Pool) -> None:
        self.name = name
        self.version = version
        self._target = target
        self._settings = settings
        self._pool = pool
        self._session: Session | None = None
        self._problem = ""
        self._pause = 1.0
        self._next_look = 0.0
        self._wanted = asyncio.Event()
        self._waiting: list[asyncio.Event] = []
        self._calls: set[asyncio.Task[OutsideReply]] = set()
        self._scope = anyio.CancelScope()
        self.task = asyncio.create_task(self._keep())

    def close(self) -> None:
        """By anyio's scope, under which the SDK can still end a command's process."""
        self._scope.cancel()

    async def look(self) -> None:
        """Waits for a fresh try to read its tools, whatever comes of that."""
        self._waiting.append(looked := asyncio.Event())
        self._wanted.set()
        if not self.task.done():
            await looked.wait()

    async def ready(self, timeout: float) -> None:
        """A look before each call finds a lost session or a changed tool while nothing has been sent."""
        # One that has just been lost may still be closing, and its failure is not that of a fresh try.
        was_connected, problem = not self._problem, "No answer"
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self.look()
                if was_connected and self._session is None:
                    await self.look()
                if self._session:
                    return
                problem = self._problem or "Its connection was changed"
        raise not_sent(f"The MCP server '{self.name}' cannot be reached ({problem})")

    async def call(self, tool: str, arguments: dict[str, Any], timeout: float) -> OutsideReply:
        """In a task of its own, which the end of the session cancels."""
        if self._session is None:
            raise not_sent(f"The MCP server '{self.name}' has just gone away")
        self._calls.add(task := asyncio.create_task(self._session.call(tool, arguments)))
        try:
            await asyncio.wait([task], timeout=timeout)
        finally:
            self._calls.discard(task)
            is_late = task.cancel()
        if is_late:
            what = f"did not answer within {timeout:g} s"
        elif task.cancelled():
            what = f"was cut off ({self._problem or 'Its connection was changed'})"
        elif (error := task.exception()) is None:
            return task.result()
        elif isinstance(error, InvalidInput):
            raise InvalidInput(self._target.without_secrets(error.message))
        else:
            what = f"failed ({self._in_words(error)})"
        self._wanted.set()
        raise outcome_unknown(f"The MCP server '{self.name}' {what}")

    async def _keep(self) -> None:
        try:
            with self._scope:
                while True:
                    try:
                        await self._stay_connected()
                    except Exception as error:
                        await self._note_failure(error)
                    await self._rest(self._pause)
                    self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        finally:
            self._end_calls()
            self._tell(self._waiting)

    async def _stay_connected(self) -> None:
        sdk = await asyncio.to_thread(importlib.import_module, f"{__package__}.session")
        with anyio.fail_after(_TO_CONNECT) as patience:
            async with sdk.connected(self._target, self._settings, self._look_soon) as session:
                try:
                    while True:
                        self._wanted.clear()
                        waiting = list(self._waiting)
                        await self._sync(session)
                        self._session, self._problem, self._pause = session, "", 1.0
                        self._tell(waiting)
                        patience.deadline = float("inf")
                        await self._rest(_BETWEEN_LOOKS)
                finally:
                    self._session = None

    async def _sync(self, session: "Session") -> None:
        try:
            with anyio.fail_after(_TO_LIST):
                found = tools.adopt(self.name, await session.list_tools())
        except TimeoutError:
            # A server that does one thing at a time may be busy with a call, which has its own limit.
            if self._calls:
                return
            raise
        await self._store(
            """UPDATE connections SET status = 'connected', error = NULL, tools = $3, tools_hash = $4,
                   synced_at = CASE WHEN tools_hash = $4 THEN synced_at ELSE now() END
               WHERE name = $1 AND version = $2 AND (status <> 'connected' OR tools_hash <> $4)""",
            tools.STORED.dump_json(found).decode(),
            tools.hash_of([tool.schema_hash for tool in found]),
        )

    async def _note_failure(self, error: Exception) -> None:
        if (problem := self._in_words(error)) != self._problem:
            log.warning("MCP connection failed", connection=self.name, problem=problem)
        self._problem = problem
        self._wanted.clear()
        self._end_calls()
        await self._store(
            "UPDATE connections SET status = 'failed', error = $3 WHERE name = $1 AND version = $2", problem
        )
        self._tell(self._waiting)

    async def _store(self, statement: str, *values: object) -> None:
        """The next look stores it, if PostgreSQL is away. asyncpg's own clean-up must not be cancelled half-way."""
        with suppress(*CONNECTION_LOST), anyio.move_on_after(5, shield=True):
            await self._pool.execute(statement, self.name, self.version, *values)

    def _look_soon(self) -> None:
        """Not at once, since a server may send news with every list."""
        loop = asyncio.get_running_loop()
        if loop.time() > self._next_look:
            self._next_look = loop.time() + _AFTER_NEWS
            loop.call_later(_AFTER_NEWS, self._wanted.set)

    async def _rest(self, seconds: float) -> None:
        with anyio.move_on_after(seconds):
            await self._wanted.wait()

    def _tell(self, waiting: list[asyncio.Event]) -> None:
        for looked in waiting:
            looked.set()
        self._waiting = [looked for looked in self._waiting if not looked.is_set()]

    def _end_calls(self) -> None:
        for task in self._calls:
            task.cancel()

    def _in_words(self, raised: BaseException) -> str:
        error = cause_of(raised)
        text = "No answer" if isinstance(error, TimeoutError) else str(error) or type(error).__name__
        return str(tools.storable(self._target.without_secrets(text.splitlines()[0])[:300].rstrip(".")))
