"""From `weekly revenue report for iOS` to a unit, a topic, and `revenue for iOS`, which the parser can read."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from leadline.analysis.language import read_words
from leadline.analysis.tokens import normalise
from leadline.contracts.query import Grain
from leadline.contracts.wire import Language

_WORDS = read_words(Path(__file__).parent / "words.yaml")


@dataclass(frozen=True)
class Wish:
    text: str = ""
    unit: Grain | None = None
    topics: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    all_projects: bool = False
    has_two_units: bool = False


def _without(pattern: str, text: str) -> str:
    return " ".join(re.sub(pattern, " ", text, flags=re.IGNORECASE).split())


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))


def language_asked_for(description: str) -> Language | None:
    asked = (language for language, words in _WORDS["languages"].items() if _has(words, normalise(description)))
    return cast(Language | None, next(asked, None))


def wishes_in(description: str) -> list[Wish]:
    """The likeliest first. A topic or a general word may also be a name in this project, and so is tried as one."""
    text = " ".join(normalise(description).split()).rstrip("?!.。 ")
    for pattern in (*_WORDS["languages"].values(), *_WORDS["asking"]):
        text = _without(pattern, text)
    report = re.search(_WORDS["report"], text, re.IGNORECASE)
    found = [(m, unit) for unit, words in _WORDS["units"].items() for m in re.finditer(words, text, re.IGNORECASE)]
    # In "monthly report of daily revenue", the other one is the parser's.
    before = [(match, unit) for match, unit in found if report and match.start() < report.start()]
    match, unit = next(iter(before or found), (None, None))
    has_two_units = _has(_WORDS["two_units"], text)
    wish = Wish(
        unit=cast(Grain | None, unit), all_projects=_has(_WORDS["all_projects"], text), has_two_units=has_two_units
    )
    taken = {at for each in (report, match) if each for at in range(*each.span())}
    text = _without(_WORDS["all_projects"], "".join(" " if at in taken else letter for at, letter in enumerate(text)))
    plain, wishes = _without(_WORDS["general"], text), []
    topics = {topic: entry for topic, entry in _WORDS["topics"].items() if _has(entry["words"], plain)}
    for some in [topics] * bool(topics) + [{topic: topics[topic]} for topic in topics if len(topics) > 1]:
        roles = list(dict.fromkeys(role for entry in some.values() for role in entry["roles"]))
        rest = _without("|".join(entry["words"] for entry in some.values()), plain)
        wishes.append(replace(wish, text=rest, topics=list(some), roles=roles))
    wishes += [replace(wish, text=rest) for rest in dict.fromkeys((plain, text))]
    return [replace(each, text=_without(_WORDS["leftovers"], each.text)) for each in wishes]
