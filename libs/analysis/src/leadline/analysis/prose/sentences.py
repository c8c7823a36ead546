"""Cuts a stream of text into sentences, at the same places however the stream itself was cut."""

import re

from leadline.analysis.prose.vocabulary import listed

_ABBREVIATIONS = frozenset(listed("abbreviations")) - {"no"}
_STOP = re.compile(r"[\n。！？.!?]")
_CLOSERS = re.compile(r"""[。！？.!?"'”’)）」』\]*_]*""")
_SPACES = re.compile(r"[ \t]*")
_LAST_WORD = re.compile(r"[A-Za-z.]{1,12}$")
_LIST_NUMBER = re.compile(r"[\s#>*]*\d{1,3}")


class Sentences:
    def __init__(self) -> None:
        self._open = ""
        self._searched = 0

    def feed(self, delta: str) -> list[str]:
        """The sentences that `delta` completes, each with the space that follows it."""
        self._open += delta
        done = []
        while end := self._end():
            done.append(self._open[:end])
            self._open, self._searched = self._open[end:], 0
        return done

    def close(self) -> list[str]:
        rest, self._open, self._searched = self._open, "", 0
        return [rest] if rest else []

    def _end(self) -> int | None:
        text = self._open
        for stop in _STOP.finditer(text, self._searched):
            if stop[0] == "\n":
                return stop.end()
            closed = _skip(_CLOSERS, text, stop.end())
            end = _skip(_SPACES, text, closed)
            if end == len(text):
                # Only what comes next can tell.
                self._searched = stop.start()
                return None
            if text[end] != "\n" and _is_an_end(text, stop.start(), closed, end):
                return end
        self._searched = len(text)
        return None


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    return match.end() if (match := pattern.match(text, start)) else start


def _is_an_end(text: str, stop: int, closed: int, following: int) -> bool:
    is_in_braces = text.rfind("{", max(0, stop - 80), stop) > text.rfind("}", max(0, stop - 80), stop)
    if is_in_braces or text[:8].lstrip().startswith("|"):
        return False
    if not text[stop].isascii():
        return True
    if following == closed or text[following].islower():
        return False
    if text[stop] != ".":
        return True
    word = match[0] if (match := _LAST_WORD.search(text, max(0, stop - 12), stop)) else ""
    is_numbering = word.lower() == "no" and text[following].isdigit()
    return not (word.lower() in _ABBREVIATIONS or is_numbering or _LIST_NUMBER.fullmatch(text, 0, stop))
