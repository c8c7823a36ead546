"""What can be told from a message's words alone: its intent, a command, and the results that it refers to."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from leadline.analysis.language import read_words
from leadline.analysis.tokens import normalise
from leadline.contracts.chat import ChatMessage, Intent
from leadline.contracts.results import ChartKind

WORDS = read_words(Path(__file__).parent / "words.yaml")


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_INTENTS = {name: _any_of(entry["words"]) for name, entry in WORDS["intents"].items()}
_OPEN_ENDED = _any_of(WORDS["open_ended"])
_DOCUMENTS = _any_of(WORDS["documents"])
_ALERTING = _any_of(WORDS["alerting"])
_COMMANDS = [(name, _any_of([pattern])) for name, patterns in WORDS["commands"].items() for pattern in patterns]
_REFERENCE = _any_of([WORDS["reference"]])
_LONGEST_COMMAND = 500


def intent_of(request: ChatMessage) -> Intent:
    if request.intent and request.intent != "unknown":
        return "data_report" if request.intent == "report" else request.intent
    return cast(Intent, next((name for name, words in _INTENTS.items() if words.search(request.message)), "query"))


def categories_of(intent: Intent) -> list[str]:
    return list(WORDS["intents"][intent]["categories"]) if intent in WORDS["intents"] else []


def is_plain(message: str, intent: Intent) -> bool:
    """Whether one table is likely to be the whole answer."""
    return intent == "query" and not _OPEN_ENDED.search(message)


@dataclass(frozen=True)
class Command:
    name: str
    parts: dict[str, str]

    @property
    def chart(self) -> ChartKind:
        return cast(ChartKind, WORDS["charts"][self.parts["kind"].lower().split()[0]])


def mentions_documents(message: str) -> bool:
    return bool(_DOCUMENTS.search(message))


def asks_for_an_alert(message: str) -> bool:
    return len(message) <= _LONGEST_COMMAND and bool(_ALERTING.search(normalise(message).strip()))


def command_in(message: str) -> Command | None:
    text = " ".join(normalise(message).split()).rstrip("?!.。 ")
    for name, pattern in _COMMANDS if len(text) <= _LONGEST_COMMAND else ():
        if match := pattern.fullmatch(text):
            return Command(name, {key: value.strip(" \"'「」") for key, value in match.groupdict().items() if value})
    return None


def take_references(message: str, latest: int) -> tuple[str, list[int]]:
    """The message without them, and their numbers."""
    numbers = [int(match["number"] or match["bare"] or latest) for match in _REFERENCE.finditer(message)]
    return (_REFERENCE.sub(" ", message).strip(" ,:，：") if numbers else message), numbers
