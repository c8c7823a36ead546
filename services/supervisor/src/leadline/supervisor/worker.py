"""Runs claimed turns step by step, committing after each."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial
from uuid import UUID

import nats.errors
import structlog
from opentelemetry import trace

from leadline.contracts.access import SERVICE, Permission
from leadline.contracts.chat import Event, NumberedEvent, TextDelta, live_subject
from leadline.contracts.errors import DeadlineExceeded, LeadlineError
from leadline.contracts.identity import RESOLVE_USER, OfUser
from leadline.contracts.wire import encode
from leadline.runtime.database import CONNECTION_LOST
from leadline.runtime.lifetime import is_cut_off
from leadline.runtime.patience import call_patiently
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.runtime.telemetry import agent_span
from leadline.runtime.wrapper import as_leadline_error, outage_in
from leadline.supervisor import attachments
from leadline.supervisor.checkpoint import Turn
from leadline.supervisor.desk import Desk
from leadline.supervisor.memory.facts import FactStore
from leadline.supervisor.outcomes import Continue, Ending, Fail, closing_events
from leadline.supervisor.steps import Steps
from leadline.supervisor.store import Superseded, TurnStore
from leadline.supervisor.tools import Toolbox

log = structlog.get_logger(__name__)

TURN_SUBJECT = "leadline.work.turn"
_MAX_CLAIMS = 5
_MAX_SECONDS = 600


class Worker:
    def __init__(self, service: Service, settings: Settings, facts: FactStore) -> None:
        self._facts = facts
        self._service = service
        self._store = TurnStore(service.pool, service.vault, settings.turn_lease)
        self._bus = service.bus
        self._settings = settings

    async def take(self, turn_id: bytes) -> None:
        turn = await self._store.claim(UUID(bytes=turn_id))
        if turn is None:
            return
        with agent_span("agent.chat", turn.user_id, turn.request.project_id, turn.session_id, turn.trace) as span:
            span.set_attributes({"turn.id": str(turn.id), "turn.epoch": turn.epoch})
            try:
                async with asyncio.TaskGroup() as tasks:
                    lease = tasks.create_task(self._hold_lease(turn))
                    await self._run(turn)
                    lease.cancel()
            except* Superseded:
                log.info("turn taken over", turn_id=str(turn.id))
            finally:
                if is_cut_off():
                    await self._store.release(turn)
        if waiting := await self._store.next_after(turn):
            await self._bus.enqueue(TURN_SUBJECT, waiting.bytes)

    async def nudge_the_stranded(self) -> None:
        for turn_id in await self._store.stranded():
            await self._bus.enqueue(TURN_SUBJECT, turn_id.bytes)

    async def _run(self, turn: Turn) -> None:
        """A lost server ends this attempt only: the lease runs out, and the turn resumes."""
        try:
            async with asyncio.timeout(_MAX_SECONDS) as timer:
                outcome = await self._run_steps(turn)
        except Exception as error:
            if timer.expired():
                outcome = Fail(DeadlineExceeded(f"The turn took more than {_MAX_SECONDS} s. Ask something narrower."))
            elif isinstance(error, Superseded) or outage_in(error):
                raise
            else:
                outcome = Fail(as_leadline_error(error))
                if not isinstance(error, LeadlineError):
                    # The fault may be that the model's last reply cannot be stored.
                    turn.state.messages, turn.state.calls, turn.state.tool_calls = [], [], []
        if isinstance(outcome, Fail):
            trace.get_current_span().set_status(trace.StatusCode.ERROR, outcome.error.code)
        await self._commit(turn, closing_events(turn, outcome))
        self._service.outbox.wake()

    async def _run_steps(self, turn: Turn) -> Ending:
        # A decision counts as a claim, and the one after it is the first of the rest of the turn.
        attempt = turn.epoch - turn.state.first_epoch - bool(turn.state.first_epoch)
        if attempt > _MAX_CLAIMS:
            raise LeadlineError(f"This turn was interrupted {_MAX_CLAIMS} times, and was given up. Ask again.")
        send_delta = partial(self._send_delta, turn)
        if attempt > 1:
            await send_delta(TextDelta(reset=True))
        user = await call_patiently(self._bus, RESOLVE_USER, OfUser(user_id=turn.user_id), SERVICE)
        caller = user.within(turn.scope)
        caller.require(Permission.VIEW, turn.request.project_id)
        tools = Toolbox(self._bus, caller, turn, attachments.project_of(self._service.vault, turn.conversation_id))
        desk = Desk(turn, tools, self._service, self._settings, self._facts, send_delta, partial(self._commit, turn))
        async with aclosing(Steps(desk)) as steps:
            while isinstance(outcome := await steps.next(), Continue):
                await self._commit(turn, outcome.events)
        return outcome

    async def _commit(self, turn: Turn, events: list[Event]) -> None:
        for payload in await self._store.save(turn, events):
            await self._send(turn, payload)

    async def _send_delta(self, turn: Turn, delta: TextDelta) -> None:
        await self._send(turn, encode(NumberedEvent(seq=None, event=delta)))

    async def _send(self, turn: Turn, payload: bytes) -> None:
        # Followers read from the store whatever they miss here.
        with suppress(nats.errors.Error):
            await self._bus.publish(live_subject(turn.id), payload, {})

    async def _hold_lease(self, turn: Turn) -> None:
        while True:
            await asyncio.sleep(min(1, self._settings.turn_lease / 3))
            with suppress(*CONNECTION_LOST):
                if not await self._store.renew(turn):
                    raise Superseded
