"""Microsoft's Recognizers-Text date phrases, by their past resolutions.

A phrase is set aside by its words and its gold alone, never by how Leadline reads it. The first class that fits counts:

- lunar or regnal: it has a word of the lunar calendar, or a reign's name.
- vague: it has a word that fixes no days ("few", "early", "end of", a season), or its gold has no date.
- future: its gold is a day after the reference day, or a range that starts on the reference day or later.
- no such day: its gold is 0001-01-01, the set's mark for dates such as February 30.
- before 1990: its gold starts before then, or has no start and ends before then.

Every other phrase is scored. One with no reading, or with several for the user to choose from, is declined.
A phrase that is set aside is still read, and reported if it gets a single reading that differs from its gold.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from leadline.analysis.periods.calendar import DAY, Clock
from leadline.analysis.periods.phrases import read_period
from leadline.contracts.query import DateRange

_LUNAR_OR_REGNAL = re.compile("农历|初[一二三四五六七八九十]|正月|腊月|大年|康熙|雍正|乾隆|神龙|贞观|洪武|元年")
_VAGUE = re.compile(
    r"\b(few|several|couple|early|earlier|late|later (this|in)|mid|middle|(start|beginning|end) of|"
    r"spring|summer|fall|autumn|winter|same)\b|[春夏秋冬][天季]|[上中下]旬",
    re.IGNORECASE,
)
_NAMES_ITS_END = re.compile(r"\b(to|and|through|till|until|thru)\b|\d\s*[-~]\s*\d|[到至与和-]", re.IGNORECASE)


@dataclass(frozen=True)
class Case:
    phrase: str
    now: datetime
    start: date | None
    end: date | None
    """The day after the last."""
    is_range: bool


def _cases(folder: Path) -> Iterator[Case]:
    for path in sorted(folder.glob("*.json")):
        for case in json.loads(path.read_text("utf-8-sig")):
            now = datetime.fromisoformat(case.get("Context", {}).get("ReferenceDateTime", "2025-01-01")[:19])
            for result in case["Results"]:
                gold = (result.get("Value") or {}).get("PastResolution", {})
                day, start, end = (_day(gold.get(key)) for key in ("date", "startDate", "endDate"))
                yield Case(result["Text"], now, day or start, day + DAY if day else end, is_range=not day)


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text[:10]) if text else None


def set_aside(case: Case) -> str | None:
    first, today = case.start or case.end, case.now.date()
    if _LUNAR_OR_REGNAL.search(case.phrase):
        return "lunar or regnal"
    if _VAGUE.search(case.phrase) or first is None:
        return "vague"
    if case.start and case.start >= (today if case.is_range else today + DAY):
        return "future"
    if first == date.min:
        return "no such day"
    return "before 1990" if first.year < 1990 else None


def judge(case: Case, readings: list[DateRange]) -> str:
    if len(readings) != 1:
        return "declined"
    [days] = readings
    ends = [days.end + DAY if days.end else None]
    if days.end and _NAMES_ITS_END.search(case.phrase):
        # Leadline includes a named end, whole. The gold stops at its first day.
        ends += [days.end, days.end.replace(day=1), days.end.replace(month=1, day=1)]
    return "right" if days.start == case.start and case.end in ends else "misread"


def run(folder: Path, verbose: bool) -> None:
    scored: Counter[str] = Counter()
    aside: Counter[str] = Counter()
    differing = 0
    for case in _cases(folder):
        readings = [span.days() for span in read_period(case.phrase, Clock(case.now, ZoneInfo("UTC")))]
        verdict, reason = judge(case, readings), set_aside(case)
        if reason:
            aside[reason] += 1
            differing += verdict == "misread"
        else:
            scored[verdict] += 1
        if verdict == "misread" or (verbose and verdict == "declined" and not reason):
            _show(case, f"set aside ({reason})" if reason else verdict, readings)
    print(f"dates: {_listed(scored)} ({scored['right'] / scored.total():.1%} right)")
    print(f"dates set aside: {_listed(aside)}; {differing} of them read otherwise than the gold", flush=True)


def _show(case: Case, verdict: str, readings: list[DateRange]) -> None:
    read = " or ".join(f"{days.start} to {days.end}" for days in readings) or "nothing"
    print(f"  {case.phrase} (on {case.now:%Y-%m-%d}): {verdict}, read as {read}; gold {case.start} until {case.end}")


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())
