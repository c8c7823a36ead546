"""From `why did revenue drop yesterday?` to `revenue yesterday`, which the parser can read."""

import re
from dataclasses import dataclass
from pathlib import Path

from leadline.analysis.language import read_words
from leadline.analysis.tokens import normalise

_WORDS = read_words(Path(__file__).parent / "words.yaml")
_ASKING = [re.compile(pattern, re.IGNORECASE) for pattern in _WORDS["asking"]]
_MOVES = {
    direction: re.compile(
        f"{_WORDS['before_a_move']}(?P<move>{'|'.join(patterns)}){_WORDS['after_a_move']}",
        re.IGNORECASE,
    )
    for direction, patterns in _WORDS["moves"].items()
}
_REWRITES, _WITH_ITS_PERIOD = (
    [(re.compile(pattern, re.IGNORECASE), new) for pattern, new in _WORDS[key]]
    for key in ("rewrites", "with_its_period")
)
_NEGATED = re.compile(r"n't\b|\bnot\b|没|不")
_MOST_MOVES = 3
_LONGEST = 500


@dataclass(frozen=True)
class Why:
    readings: list[str]
    """The likeliest first. None for a bare `why?`."""
    direction: str | None = None
    """In which the question takes the metric to have moved."""
    compares: bool = False


def read_why(question: str) -> Why:
    text = " ".join(normalise(question).split()).rstrip("?!.。 ")
    if len(text) > _LONGEST:
        return Why([question])
    for pattern in _ASKING:
        text = pattern.sub(" ", text).strip()
    found = [(match, direction) for direction, pattern in _MOVES.items() for match in pattern.finditer(text)]
    moves = sorted(found, key=lambda item: (min(len(item[0]["move"]), 2), item[0].end()), reverse=True)[:_MOST_MOVES]
    rests = [f"{text[: match.start()]} {text[match.end() :]}" for match, _ in moves] or [text]
    direction = moves[0][1] if moves and not _NEGATED.search(question) else None
    if not (likeliest := _rewritten(rests[0])):
        return Why([], direction)
    others = (_rewritten(likeliest, _WITH_ITS_PERIOD), *map(_rewritten, rests[1:]), text)
    # The last reading's error is the one that is told.
    readings = [*dict.fromkeys(filter(None, (likeliest, *others))), likeliest]
    return Why(readings, direction, bool(re.search(_WORDS["comparing"], likeliest)))


def _rewritten(text: str, rewrites: list[tuple[re.Pattern[str], str]] = _REWRITES) -> str:
    for pattern, new in rewrites:
        text = pattern.sub(new, " ".join(text.split()))
    return " ".join(text.split())
