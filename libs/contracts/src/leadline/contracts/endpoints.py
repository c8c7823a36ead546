"""Which language model each agent calls, and how many tokens each user may spend on it."""

from typing import Annotated, Literal

from pydantic import Field

from leadline.contracts.wire import Input, Secret, pattern

Agent = Literal["default", "supervisor", "query", "analyst", "report", "watcher", "embedding"]
BaseUrl = Annotated[
    str,
    Field(
        pattern=pattern(r"^https?://[^@?#\s]+$", "be an http(s) URL with no login or query in it"),
        max_length=2000,
    ),
]
# Some providers put the name in the request's path.
_PART = r"[A-Za-z0-9@][A-Za-z0-9_.:@+-]*"
OwnModelName = Annotated[
    str,
    Field(
        pattern=pattern(rf"^{_PART}(/{_PART})*$", "be a model's name, such as deepseek/deepseek-chat"),
        max_length=200,
    ),
]


class OwnModel(Input):
    """What one request asks for in place of the configured model."""

    model: OwnModelName | None = None
    base_url: BaseUrl | None = None
    api_key: Secret | None = None
