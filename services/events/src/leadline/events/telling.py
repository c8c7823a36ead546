"""Outgoing events. Each client's is read with its own key, by the operation that REST would call."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

import structlog
from pydantic import BaseModel

from leadline.contracts.access import Caller, Permission
from leadline.contracts.alerts import GET_ALERT_INCIDENT
from leadline.contracts.channels import GET_DELIVERY, OfDelivery
from leadline.contracts.chat import READ_TURN_EVENTS, ChatResult, Done, EventsAfter, Failed
from leadline.contracts.errors import Forbidden, LeadlineError, NotFound
from leadline.contracts.events import MEDIA_TYPE, OUTGOING, About, OutgoingEvent
from leadline.contracts.happenings import Happening
from leadline.contracts.records import OfRecord
from leadline.contracts.reports import GET_REPORT_STATUS
from leadline.events.desk import Desk
from leadline.runtime.bus import Bus
from leadline.runtime.wrapper import outage_in

log = structlog.get_logger(__name__)

_MAX_BYTES = 1_000_000
_PATIENCE = timedelta(days=1)


@dataclass(frozen=True)
class News:
    name: str
    id: UUID
    at: datetime
    subject: str
    data: BaseModel
    cause: str | None


async def send(desk: Desk, client: str, news: News) -> None:
    kind = OUTGOING[news.name]
    event = OutgoingEvent(
        specversion="1.0",
        id=str(news.id),
        source=desk.settings.public_url,
        type=kind.type,
        time=news.at,
        subject=news.subject,
        causationid=news.cause,
        data=news.data,
    )
    payload = event.model_dump_json(exclude=None if news.cause else {"causationid"}).encode()
    if len(payload) > _MAX_BYTES and isinstance(news.data, About):
        return await send(desk, client, replace(news, data=news.data.model_copy(update={"record": None})))
    headers = {"Nats-Msg-Id": event.id, "Content-Type": MEDIA_TYPE}
    await desk.bus.jetstream.publish(kind.subject(client), payload, headers=headers)
    return None


async def tell(desk: Desk, payloads: list[bytes]) -> None:
    """A failure holds up no other event. All then come again, with the same ids."""
    happenings, failure = list(map(Happening.model_validate_json, payloads)), None
    for client, key_id, receives in await desk.pool.fetch("SELECT name, key_id, receives FROM clients"):
        wanted = [each for each in happenings if each.kind in receives]
        if not wanted or (caller := await desk.holder_of(key_id)) is None:
            continue
        for each in wanted:
            try:
                await _tell_one(desk, client, caller, each)
            except Exception as error:
                if _is_hopeless(error, each):
                    log.error("event given up", client=client, event_id=str(each.id), exc_info=error)
                else:
                    failure = error
    if failure:
        raise failure


def _is_hopeless(error: Exception, happening: Happening) -> bool:
    """An outage is waited out however long it lasts. A fault must not keep the rest of its batch coming for ever."""
    is_outage = outage_in(error) or (isinstance(error, LeadlineError) and error.retryable)
    return not is_outage and datetime.now(UTC) - happening.at > _PATIENCE


async def _tell_one(desk: Desk, client: str, caller: Caller, happening: Happening) -> None:
    if not caller.may(Permission.VIEW, happening.project_id):
        return
    try:
        record = await _record(desk.bus, caller, happening)
    except (NotFound, Forbidden):
        return
    if record:
        about = happening.about
        cause = await desk.pool.fetchval(
            "SELECT event_id FROM requests WHERE client = $1 AND call_id = $2", client, about
        )
        data = About[Any](project_id=happening.project_id, id=about, record=record)
        await send(desk, client, News(happening.kind, happening.id, happening.at, str(about), data, cause))


async def _record(bus: Bus, caller: Caller, happening: Happening) -> BaseModel | None:
    project_id, about, is_own = happening.project_id, happening.about, happening.owner_id == caller.user_id
    is_admin = caller.may(Permission.MANAGE, project_id)
    match happening.kind:
        case "turn.completed" if is_own:
            return await _result_of_turn(bus, caller, happening)
        case "alert.raised" | "alert.resolved":
            return await bus.call(GET_ALERT_INCIDENT, OfRecord(project_id=project_id, id=about), caller)
        # Others may open a report if they have its link, and an event must not be what gives it to them.
        case "report.ready" | "report.failed" if is_own or is_admin:
            return await bus.call(GET_REPORT_STATUS, OfRecord(project_id=project_id, id=about), caller)
        case "delivery.failed" if is_admin or caller.owns_figures_of(happening.owner_id):
            return await bus.call(GET_DELIVERY, OfDelivery(project_id=project_id, id=about), caller)
    return None


async def _result_of_turn(bus: Bus, caller: Caller, happening: Happening) -> ChatResult | None:
    stored = await bus.call(READ_TURN_EVENTS, EventsAfter(turn_id=happening.about, after=happening.seq - 1), caller)
    match [each.event for each in stored.events[:1]]:
        case [Done() as done]:
            return ChatResult(**dict(done))
        case [Failed(result=result)]:
            return result
    return None
