"""From `alert me when DAU falls 20% against last week` to a condition, and `DAU` for the question parser."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Literal

from leadline.analysis.language import read_words
from leadline.analysis.numerals import numerals
from leadline.analysis.tokens import normalise, tokenise

_LONGEST = 500

Frame = Literal["frames", "frames_with_a_condition", "frames_of_watching"]
_FRAMES: tuple[Frame, ...] = ("frames_with_a_condition", "frames", "frames_of_watching")


@dataclass
class Request:
    frame: Frame
    body: str
    subject: str = ""
    """What is left for the parser."""
    condition: dict[str, Any] = field(default_factory=dict)
    is_a_percentage: bool = False
    currency: str | None = None
    grain: str | None = None
    until_hour: int | None = None
    channels: list[str] = field(default_factory=list)
    has_leftovers: bool = False
    is_of_one_row: bool = False


@cache
def _words() -> Any:
    return read_words(Path(__file__).parent / "words.yaml")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    parts = _words()["parts"]
    while (filled := re.sub(r"{([a-z_]+)}", lambda name: parts[name[1]], pattern)) != pattern:
        pattern = filled
    return re.compile(pattern, re.IGNORECASE)


class _Text:
    def __init__(self, text: str) -> None:
        self.left = text

    def take(self, named: Iterable[tuple[str, Iterable[str]]]) -> tuple[str, dict[str, str]] | None:
        """Removes the match that ends last, and of those the longest. Gives its name and its groups."""
        found = [
            (match, name)
            for name, patterns in named
            for each in patterns
            for match in _compiled(each).finditer(self.left)
        ]
        if not found:
            return None
        match, name = max(reversed(found), key=lambda item: (item[0].end(), -item[0].start()))
        self.left = " ".join(f"{self.left[: match.start()]} {self.left[match.end() :]}".split()).strip(" ,")
        return name, {key.rstrip("2"): value for key, value in match.groupdict().items() if value}


def read_request(sentence: str) -> Request | None:
    words, text = _words(), _Text(" ".join(normalise(sentence).split()).rstrip("?!.。 "))
    if len(text.left) > _LONGEST:
        return None
    addressed = text.take([("", words["channels"])])
    framed = ((name, _compiled(each).fullmatch(text.left)) for name in _FRAMES for each in words[name])
    frame, match = next((item for item in framed if item[1]), (None, None))
    if not (frame and match):
        return None
    request, text = Request(frame, match["body"]), _Text(match["body"])
    if addressed:
        request.channels = [addressed[1]["names"]]
    text.take([("", words["joiners"])])
    if cut := text.take([("", words["until_hour"])]):
        hour = int(cut[1].get("hour", 12))
        is_midnight = "night" in cut[1] and hour == 12
        request.until_hour = None if is_midnight else hour + 12 if "pm" in cut[1] and hour < 12 else hour
    request.grain, _ = text.take(words["grains"].items()) or (None, {})
    comparisons = [
        (name, [words["comparing"].replace("{when}", each) for each in patterns])
        for name, patterns in words["against"].items()
    ]
    against, _ = text.take([*comparisons, *words["against_alone"].items()]) or (None, {})
    _take_condition(text, request)
    if against and request.condition.get("kind") == "change":
        request.condition["against"] = against.removesuffix("_hour")
        request.grain = request.grain or ("hour" if against == "previous_hour" else None)
    is_dropped = bool(against) and request.condition.get("kind") != "change"
    request.has_leftovers = is_dropped or bool(_compiled(words["leftovers"]).search(text.left))
    for pattern, word in words["each_value"].items():
        text.left = _compiled(pattern).sub(word, text.left)
    request.subject = text.left
    request.is_of_one_row = "threshold" in request.condition and says("one_row", text.left)
    return request


def says(what: Literal["about_the_past", "never_a_question", "one_row", "ends_in_a_filter"], text: str) -> bool:
    return bool(_compiled(_words()[what]).search(normalise(text).strip()))


def channel_names(text: str) -> list[str]:
    words = _words()
    return [
        _compiled(words["around_a_channel"]).sub("", name.strip()).strip(" \"'「」")
        for name in re.split(words["between_channels"], text)
    ]


def _take_condition(text: _Text, request: Request) -> None:
    words = _words()
    if found := text.take(words["changes"].items()):
        direction, parts = found
        percent = 50 if "half" in parts else 100 if "double" in parts else _number(parts["number"])
        request.condition = {
            "kind": "change",
            "direction": direction,
            "percent": percent and float(percent * (10 if "tenths" in parts else 1)),
        }
    elif found := text.take(words["thresholds"].items()):
        op, parts = found
        unit = parts.get("unit", parts.get("sign", "")).lower()
        request.currency = words["currencies"].get(unit)
        request.is_a_percentage = "per_cent" in parts or bool(unit and not request.currency)
        scale = Decimal(words["scales"].get(parts.get("scale", "").lower(), 1)) / (
            100 if request.is_a_percentage else 1
        )
        number = _number(parts["number"])
        request.condition = {
            "kind": "threshold",
            "op": op,
            "threshold": None if number is None else float(number * scale),
        }
    elif found := text.take(words["surprises"].items()):
        request.condition = {"kind": "agent_driven", "direction": found[0]}


def _number(text: str) -> Decimal | None:
    """None unless all of it is one number."""
    digits = text.removeprefix("-").rstrip(",")
    tokens = tokenise(digits)
    whole = (
        edge for edge in numerals(digits, tokens) if (edge.symbol, edge.start, edge.end) == ("number", 0, len(tokens))
    )
    return next((-edge.value if text.startswith("-") else edge.value for edge in whole), None)
