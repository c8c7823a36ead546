"""Microsoft's Recognizers-Text date phrases, by their past resolutions."""

import json
import re
from collections import Counter
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from leadline.analysis.periods.calendar import Clock
from leadline.analysis.periods.phrases import read_period

_LUNAR_OR_REGNAL = re.compile("农历|初[一二三四五六七八九十]|正月|腊月|大年|康熙|雍正|乾隆|神龙|贞观|洪武|元年")
_VAGUE = re.compile(
    r"\b(few|several|couple|early|earlier|late|later this|later in|mid|middle|start of|beginning of|end of|"
    r"spring|summer|fall|autumn|winter|same|half days)\b|[春夏秋冬][天季]|[上中下]旬",
    re.IGNORECASE,
)
_NAMES_ITS_END = re.compile(r"\b(to|and|through|till|until|thru)\b|\d\s*[-~]\s*\d|[到至与和-]", re.IGNORECASE)


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text[:10]) if text else None


def judge(phrase: str, now: datetime, gold: dict[str, Any]) -> str:
    if _LUNAR_OR_REGNAL.search(phrase):
        return "set aside (lunar or regnal)"
    single = _day(gold.get("date"))
    start, end = (
        single or _day(gold.get("startDate")),
        single + timedelta(days=1) if single else _day(gold.get("endDate")),
    )
    if _VAGUE.search(phrase) or not (start or end):
        return "set aside (vague)"
    if start and start > now.date():
        return "set aside (future)"
    if (start or end or date.min).year < 1990:
        return "set aside (before 1990)"
    spans = read_period(phrase, Clock(now, ZoneInfo("UTC")))
    if len(spans) != 1:
        return "declined"
    days = spans[0].days()
    after = days.end + timedelta(days=1) if days.end else None
    # Leadline includes a named end, whole. The gold stops at its first day.
    last_starts = [days.end, days.end.replace(day=1), days.end.replace(month=1, day=1)] if days.end else []
    is_right = days.start == start and (after == end or (bool(_NAMES_ITS_END.search(phrase)) and end in last_starts))
    return "right" if is_right else f"misread as {days.start} to {days.end}"


def run(folder: Path, verbose: bool) -> None:
    counts: Counter[str] = Counter()
    for path in sorted(folder.glob("*.json")):
        for case in json.loads(path.read_text("utf-8-sig")):
            now = datetime.fromisoformat(case.get("Context", {}).get("ReferenceDateTime", "2025-01-01")[:19])
            for result in case["Results"]:
                gold = (result.get("Value") or {}).get("PastResolution", {})
                verdict = judge(result["Text"], now, gold)
                counts[verdict.partition(" as ")[0]] += 1
                if verdict.startswith("misread") or (verbose and verdict == "declined"):
                    print(f"  {result['Text']} (on {now:%Y-%m-%d}): {verdict}; gold {list(gold.values())}")
    print("dates:", ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())), flush=True)
