"""From a message to a checked event, and from events to the runs that go in one call."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn

from nats.aio.msg import Msg
from pydantic import BaseModel, ValidationError

from leadline.contracts.errors import InvalidInput
from leadline.contracts.events import INCOMING, MAX_EVENT_BYTES, ROWS_APPEND, CloudEvent, EventType, RowsToAppend


@dataclass(frozen=True)
class Event:
    message: Msg
    type: EventType
    id: str
    identity: str
    """The same for a repeat, and never for two clients."""
    data: BaseModel


@dataclass(frozen=True)
class Unreadable:
    message: Msg
    id: str | None
    error: InvalidInput


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def read(client: str, message: Msg) -> Event | Unreadable:
    types, event_id = {each.subject(client): each for each in INCOMING}, None
    kind = types.get(message.subject)
    try:
        # A row's decimals stay as they were written, since a float would round them.
        decimal = str if kind is ROWS_APPEND else float
        event = CloudEvent.model_validate(json.loads(message.data, parse_float=decimal, parse_constant=_no_constant))
        event_id = event.id
        if kind is None:
            raise InvalidInput(f"No event has this subject. The subjects: {', '.join(types)}.")
        if event.type != kind.type:
            raise InvalidInput(f"An event on this subject must have the type {kind.type}.")
        identity = hashlib.sha256(f"{client}\0{event.source}\0{event.id}".encode()).hexdigest()
        return Event(message, kind, event.id, identity, kind.data.model_validate(event.data))
    except InvalidInput as error:
        return Unreadable(message, event_id, error)
    except ValidationError as error:
        return Unreadable(message, event_id, InvalidInput.of(error))
    except (ValueError, RecursionError) as error:
        problem = InvalidInput(f"The message is not a CloudEvent in the structured JSON format: {error}.")
        return Unreadable(message, event_id, problem)


def _table_of(event: Event) -> tuple[str, str] | None:
    return (event.data.project_id, event.data.table) if isinstance(event.data, RowsToAppend) else None


def runs(events: Sequence[Event]) -> Iterator[list[Event]]:
    """Rows for one table go together, unless an event that may depend on the order comes between them."""
    waiting: dict[tuple[str, str], list[Event]] = {}
    for event in events:
        if (table := _table_of(event)) is None:
            yield from waiting.values()
            yield [event]
            waiting.clear()
            continue
        if sum(len(each.message.data) for each in (*waiting.get(table, ()), event)) > MAX_EVENT_BYTES:
            yield waiting.pop(table)
        waiting.setdefault(table, []).append(event)
    yield from waiting.values()
