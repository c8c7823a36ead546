"""What passes between the reader and its child process. The child names sentences, and the reader words them."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

FRAME = struct.Struct("!BI")
"""Before each reply: its kind and its size."""


class Frame(IntEnum):
    RESULT = 0
    ROWS = 1
    REFUSAL = 2
    MISJUDGED = 3


@dataclass(frozen=True)
class Options:
    """`ReadOptions`, without the time that it takes to import pydantic."""

    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None
    sheets: list[str] = field(default_factory=list)
    date_order: str | None = None
    decimal: str | None = None
    types: dict[str, str] = field(default_factory=dict)
    empty: list[str] = field(default_factory=list)
    keep_totals: bool = False
    unclear_rows: str | None = None


class Message(NamedTuple):
    key: str
    values: dict[str, object]


class Place(NamedTuple):
    file: str
    sheet: str | None = None


def message(key: str, place: Place | None = None, **values: object) -> Message:
    return Message(key, (place._asdict() if place else {}) | values)


def shortened(text: str, size: int = 60) -> str:
    return text if len(text) <= size else f"{text[: size - 1]}…"


class Refusal(Exception):
    too_large = False

    def __init__(
        self,
        key: str,
        place: Place | None = None,
        choices: Sequence[tuple[Message, Mapping[str, object]]] = (),
        **values: object,
    ) -> None:
        super().__init__(key)
        self.message = message(key, place, **values)
        self.choices = choices


class Misjudged(Exception):
    """Rows that were taken on trust are not like those around them. The types, and any rows sent, no longer hold."""


class OverLimit(Refusal):
    too_large = True
