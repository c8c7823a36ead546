"""Outside programs that exchange events with Leadline, and their dead letters."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.errors import ErrorBody
from leadline.contracts.happenings import Kind
from leadline.contracts.operation import Category
from leadline.contracts.subjects import CLIENT_NAME, CLIENT_NAME_IN_WORDS
from leadline.contracts.wire import Input, Nothing, Page, Paged, pattern

CLIENTS = Category("events", service="events", tools=False)

Told = Literal[Kind, "event.rejected"]
Number = Annotated[int, Field(ge=1, lt=2**63)]


class OfClient(Input):
    name: str = Field(pattern=pattern(CLIENT_NAME, CLIENT_NAME_IN_WORDS), description="Its NATS login's.")


class ClientChange(OfClient):
    key_id: UUID = Field(description="The API key that it acts as.")
    receives: list[Told] | None = Field(
        None, max_length=50, description="By default as before, or for a new client, every outgoing event."
    )


class EventClient(BaseModel, defer_build=True):
    name: str
    key_id: UUID
    user_id: str
    receives: list[Told]
    is_active: bool = Field(description="False once its key is revoked or has expired.")
    incoming: int = Field(description="Events that wait for Leadline.")
    outgoing: int = Field(description="Events that wait for the client.")
    dead_letters: int


class DeadLettersOf(OfClient, Paged):
    pass


class OfDeadLetter(OfClient):
    number: Number


class SomeDeadLetters(OfClient):
    numbers: list[Number] | None = Field(
        None, min_length=1, max_length=1000, description="By default, the first 1,000."
    )


class DeadLetter(BaseModel, defer_build=True):
    number: int
    at: datetime
    subject: str
    error: ErrorBody
    event: str = Field(description="As it was sent. In a list, its first 1,000 characters.")


class Cleared(BaseModel, defer_build=True):
    numbers: list[int] = Field(description="The dead letters that are gone.")


_CLIENT = "/v1/event-clients/{name}"

SET_EVENT_CLIENT = CLIENTS.declare(
    "set_event_client",
    "Let a NATS login exchange events as an API key's user, or give it another key.",
    ClientChange,
    EventClient,
    Permission.ADMINISTER,
    f"PUT {_CLIENT}",
    writes=True,
    dangerous=True,
    timeout=30,
)
LIST_EVENT_CLIENTS = CLIENTS.declare(
    "list_event_clients",
    "List the event clients, with how many events wait.",
    Paged,
    Page[EventClient],
    Permission.ADMINISTER,
    "GET /v1/event-clients",
)
DELETE_EVENT_CLIENT = CLIENTS.declare(
    "delete_event_client",
    "Delete an event client, with its waiting events and dead letters.",
    OfClient,
    Nothing,
    Permission.ADMINISTER,
    f"DELETE {_CLIENT}",
    writes=True,
    dangerous=True,
    timeout=30,
)
LIST_DEAD_LETTERS = CLIENTS.declare(
    "list_dead_letters",
    "List the events of a client that were rejected, oldest first, each with its reason.",
    DeadLettersOf,
    Page[DeadLetter],
    Permission.ADMINISTER,
    f"GET {_CLIENT}/dead-letters",
    timeout=30,
)
GET_DEAD_LETTER = CLIENTS.declare(
    "get_dead_letter",
    "Read a rejected event in full.",
    OfDeadLetter,
    DeadLetter,
    Permission.ADMINISTER,
    f"GET {_CLIENT}/dead-letters/{{number}}",
)
REPLAY_DEAD_LETTERS = CLIENTS.declare(
    "replay_dead_letters",
    "Queue rejected events again. One that fails again becomes a new dead letter.",
    SomeDeadLetters,
    Cleared,
    Permission.ADMINISTER,
    f"POST {_CLIENT}/dead-letters/replay",
    writes=True,
    dangerous=True,
    timeout=120,
)
DELETE_DEAD_LETTERS = CLIENTS.declare(
    "delete_dead_letters",
    "Discard rejected events.",
    SomeDeadLetters,
    Cleared,
    Permission.ADMINISTER,
    f"POST {_CLIENT}/dead-letters/delete",
    writes=True,
    dangerous=True,
    timeout=120,
)
