"""What reports and alerts hand to the notifier: messages for channels, and notices for one user."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field, JsonValue

from leadline.contracts.access import Permission
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Input, Language, Nothing, UserId

MESSAGES = Category("channels", service="notifier", tools=False)

ChannelIds = Annotated[list[UUID], Field(max_length=20)]
Line = Annotated[str, Field(max_length=4000)]


class Attachment(Input):
    name: str
    media_type: str
    text: str


class Message(Input):
    """Everything but `html` is plain text, which the notifier escapes for each channel."""

    id: UUID = Field(description="A channel gets a message of one id once. A repeat after a crash carries it too.")
    kind: Literal["report", "alert", "recovery", "notice", "test"]
    about: UUID | None = Field(None, description="The report or incident, by which its deliveries can be listed.")
    language: Language = "en"
    title: Line
    lines: list[Line] = Field(description="The most important first, since a short channel drops the last.")
    link: str | None = None
    html: str | None = Field(None, description="A whole mail body, escaped by its author. By default, the lines.")
    charts: dict[str, dict[str, JsonValue]] = Field(
        {}, description="Vega-Lite specs with a fixed size. Mail has each as a PNG, at `cid:` and its name."
    )
    attachments: list[Attachment] = Field([], description="For mail only.")
    data: dict[str, JsonValue] = Field({}, description="For webhooks only.")


class OfChannels(InProject):
    channel_ids: ChannelIds


class Sending(OfChannels):
    message: Message


class Delivery(BaseModel):
    id: UUID
    message_id: UUID
    kind: str
    about: UUID | None
    title: str
    channel_id: UUID
    channel_name: str
    status: Literal["pending", "sent", "failed"] = Field(description="`pending` until it is sent or given up.")
    attempts: int
    error: str | None = Field(description="Of the last attempt that failed.")
    next_attempt_at: datetime | None
    created_at: datetime
    sent_at: datetime | None


class Deliveries(BaseModel):
    deliveries: list[Delivery]


class NewNotice(InProject):
    user_id: UserId
    message: Message


CHECK_CHANNELS = MESSAGES.declare(
    "check_channels",
    "Fail unless you may send to all these channels.",
    OfChannels,
    Nothing,
    Permission.EDIT,
    audited=False,
)
SEND_MESSAGE = MESSAGES.declare(
    "send_message",
    "Store a message for delivery to channels. One that is gone, or closed to you, is logged as a failed delivery.",
    Sending,
    Deliveries,
    Permission.EDIT,
    writes=True,
)
TELL_USER = MESSAGES.declare(
    "tell_user",
    "Tell a user that something of theirs needs attention, once for each message id.",
    NewNotice,
    Nothing,
    Permission.SERVICE,
    writes=True,
)
