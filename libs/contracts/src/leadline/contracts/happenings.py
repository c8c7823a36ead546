"""What a service tells the events service, through its outbox."""

from datetime import UTC, datetime
from typing import Literal
from uuid import UUID, uuid4

from pydantic import BaseModel

from leadline.contracts.wire import encode

HAPPENED = "leadline.work.happened"

Kind = Literal["turn.completed", "alert.raised", "alert.resolved", "report.ready", "report.failed", "delivery.failed"]


class Happening(BaseModel):
    """Only ids. The record is read afterwards, with the rights of each client that may be told."""

    id: UUID
    kind: Kind
    at: datetime
    project_id: str
    owner_id: str
    about: UUID
    seq: int = 0
    """Of a turn's closing event."""


def happened(kind: Kind, project_id: str, owner_id: str, about: UUID, seq: int = 0) -> tuple[str, bytes]:
    """A message for the outbox."""
    happening = Happening(
        id=uuid4(), kind=kind, at=datetime.now(UTC), project_id=project_id, owner_id=owner_id, about=about, seq=seq
    )
    return HAPPENED, encode(happening)
