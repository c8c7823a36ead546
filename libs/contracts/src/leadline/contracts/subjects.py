"""What NATS calls an outside client's subjects and streams. This imports nothing, for the sake of quick commands."""

from dataclasses import dataclass
from typing import Literal

CLIENT_NAME = r"^[a-z][a-z0-9_]{0,31}$"
CLIENT_NAME_IN_WORDS = "be up to 32 small letters, digits or _ and start with a letter"
API_PREFIX = "leadline.js"
"""Stands for `$JS.API` in a client's account, which has no JetStream of its own."""
READER = "reader"
"""The one consumer of a client's outgoing events."""

Lane = Literal["in", "out", "dead"]


@dataclass(frozen=True)
class Lanes:
    """Each is a stream of that client's alone, so no client can fill another's, or take up its message ids."""

    client: str

    def stream(self, lane: Lane) -> str:
        return f"leadline_{lane}_{self.client}"

    def subject(self, lane: Lane, rest: str = ">") -> str:
        return f"leadline.{lane}.{self.client}.{rest}"
