"""Where messages go, the log of their deliveries, and each user's notices."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.messages import Delivery
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Input, Language, Nothing, Page, Paged, Secret, Title

CHANNELS = Category("channels", service="notifier")
MAX_CHANNELS = 500

ChannelKind = Literal[
    "mail", "wecom", "dingtalk", "feishu", "slack", "serverchan", "pushplus", "wxpusher", "wpush", "webhook"
]
Address = Annotated[str, Field(max_length=254)]
Recipients = Annotated[list[Address], Field(max_length=100)]


class Channel(BaseModel):
    id: UUID
    name: str
    kind: ChannelKind
    owner_id: str
    host: str | None = Field(description="Of its URL. The rest of the URL is a secret.")
    recipients: list[str]
    sender: str | None
    signed: bool
    shared: bool
    notices: bool
    may_edit: bool
    may_redirect: bool = Field(description="Whether you may change its URL, token or recipients.")
    created_at: datetime


class Channels(Page[Channel]):
    has_mail_server: bool = Field(description="Whether a mail channel can do without a server of its own.")


class NewChannel(InProject):
    name: Title
    kind: ChannelKind
    url: Secret | None = Field(None, description="A bot's or webhook's URL, or a mail channel's own server.")
    token: Secret | None = Field(None, description="Of a WeChat relay.")
    secret: Secret | None = Field(None, description="Signs for DingTalk, Feishu and webhooks.")
    recipients: Recipients = Field([], description="Mail addresses, or a WeChat relay's topics and users.")
    sender: Address | None = Field(None, description="The From address, with a mail server of its own.")
    shared: bool = Field(False, description="Whether the project's analysts may send to it.")
    notices: bool = Field(False, description="Whether its owner's notices in this project go to it.")


class OfChannel(InProject):
    id: UUID


class ChannelChange(OfChannel):
    """What is left out stays as it is, and empty text removes a setting."""

    name: Title | None = None
    url: Secret | None = None
    token: Secret | None = None
    secret: Secret | None = None
    recipients: Recipients | None = None
    sender: Address | None = None
    shared: bool | None = None
    notices: bool | None = None


class ChannelTest(OfChannel):
    language: Language = "en"


class ChannelsOfProject(InProject, Paged):
    pass


class LoggedDelivery(Delivery):
    sender_id: str
    can_retry: bool


class DeliveriesOfProject(InProject, Paged):
    channel_id: UUID | None = None
    about: UUID | None = Field(None, description="A report or an incident.")
    status: Literal["pending", "sent", "failed"] | None = None


class OfDelivery(InProject):
    id: UUID


class Notice(BaseModel):
    id: UUID
    project_id: str
    title: str
    lines: list[str]
    link: str | None
    created_at: datetime
    read_at: datetime | None


class Notices(Page[Notice]):
    unread: int


class NoticesWanted(Paged):
    unread: bool = Field(False, description="Only those not yet read.")


class NoticesRead(Input):
    ids: list[UUID] = Field(max_length=500)


_MANY = "/v1/projects/{project_id}/channels"
_ONE = f"{_MANY}/{{id}}"
_LOG = "/v1/projects/{project_id}/deliveries"

CREATE_CHANNEL = CHANNELS.declare(
    "create_channel",
    "Add a channel that reports and alerts can be sent to.",
    NewChannel,
    Channel,
    Permission.EDIT,
    f"POST {_MANY}",
    writes=True,
    dangerous=True,
    tool=False,
    unscoped=True,
)
LIST_CHANNELS = CHANNELS.declare(
    "list_channels",
    "List the notification channels (mail, chat bots, webhooks) that you can send reports and alerts to.",
    ChannelsOfProject,
    Channels,
    Permission.VIEW,
    f"GET {_MANY}",
)
GET_CHANNEL = CHANNELS.declare(
    "get_channel",
    "Read a notification channel, without its secrets.",
    OfChannel,
    Channel,
    Permission.VIEW,
    f"GET {_ONE}",
    tool=False,
)
UPDATE_CHANNEL = CHANNELS.declare(
    "update_channel",
    "Change a channel. Once others send to it, only the project's admins can change where it points.",
    ChannelChange,
    Channel,
    Permission.EDIT,
    f"PATCH {_ONE}",
    writes=True,
    dangerous=True,
    tool=False,
    unscoped=True,
)
DELETE_CHANNEL = CHANNELS.declare(
    "delete_channel",
    "Delete a notification channel. What still waits for it fails.",
    OfChannel,
    Nothing,
    Permission.EDIT,
    f"DELETE {_ONE}",
    writes=True,
    dangerous=True,
)
# Not declared as a write, whose transaction would hide the delivery from the replica that is to send it.
TEST_CHANNEL = CHANNELS.declare(
    "test_channel",
    "Send a test message to a channel, once, and wait for the outcome.",
    ChannelTest,
    LoggedDelivery,
    Permission.EDIT,
    f"POST {_ONE}/test",
    tool=False,
    timeout=70,
)
LIST_DELIVERIES = CHANNELS.declare(
    "list_deliveries",
    "List the notification log, newest first: which alerts and reports were delivered, and why any failed.",
    DeliveriesOfProject,
    Page[LoggedDelivery],
    Permission.VIEW,
    f"GET {_LOG}",
    audited=False,
)
GET_DELIVERY = CHANNELS.declare(
    "get_delivery",
    "Read what became of one message to one channel.",
    OfDelivery,
    LoggedDelivery,
    Permission.VIEW,
    f"GET {_LOG}/{{id}}",
    tool=False,
    audited=False,
)
RETRY_DELIVERY = CHANNELS.declare(
    "retry_delivery",
    "Try a failed or waiting delivery of a notification again now.",
    OfDelivery,
    LoggedDelivery,
    Permission.EDIT,
    f"POST {_LOG}/{{id}}/retry",
    writes=True,
    dangerous=True,
)
LIST_NOTICES = CHANNELS.declare(
    "list_notices",
    "List your notices, newest first.",
    NoticesWanted,
    Notices,
    Permission.SIGNED_IN,
    "GET /v1/notices",
    tool=False,
    audited=False,
    unscoped=True,
)
MARK_NOTICES_READ = CHANNELS.declare(
    "mark_notices_read",
    "Mark some of your notices as read.",
    NoticesRead,
    Nothing,
    Permission.SIGNED_IN,
    "POST /v1/notices/read",
    writes=True,
    tool=False,
    unscoped=True,
)
