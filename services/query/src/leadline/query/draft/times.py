"""Which columns are times, however they are stored, and which one a table's periods mean."""

import re
from datetime import date, datetime
from typing import NamedTuple

from leadline.query.compile.sql import column
from leadline.query.draft.naming import CLASSES, VOCABULARY, Words, has, in_singular, is_a, phrase
from leadline.query.draft.sketch import Profile, Sketch
from leadline.query.semantic.schema import Storage

_YEAR_1990, _YEAR_2100 = 631_152_000, 4_102_444_800
_EPOCHS: dict[Storage, int] = {"epoch_seconds": 1, "epoch_millis": 1000, "epoch_micros": 1_000_000}
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?P<time>[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(?P<offset>Z|[+-]\d\d(:?\d\d)?)?)?")


class Reading(NamedTuple):
    stored_as: Storage | None = None
    sql: str | None = None


def as_time(profile: Profile) -> Reading | None:
    """The name must suggest a time and every sampled value must be one."""
    if profile.kind in ("date", "timestamp", "timestamptz"):
        return Reading()
    words, numbers = profile.words, [number for number in profile.numbers if number]
    if profile.kind in ("integer", "text") and numbers:
        if "year" in words or words[-1].endswith(("年份", "年度")):
            return Reading("year") if all(1000 <= number <= 2200 for number in numbers) else None
        if (has("time", words) or words[-1] in ("ds", "ymd")) and all(_is_yyyymmdd(str(n)) for n in numbers):
            return Reading("yyyymmdd")
    is_dated = has("time", words) or has("creation", words) or has("not_default_time", words)
    if profile.kind in ("integer", "decimal") and numbers and is_dated and not (profile.is_id or has("money", words)):
        for storage, ticks in _EPOCHS.items():
            if all(_YEAR_1990 * ticks <= number < _YEAR_2100 * ticks for number in numbers):
                return Reading(storage)
    return _as_iso_text(profile) if profile.kind == "text" and profile.distinct else None


def is_a_stamp(profile: Profile) -> bool:
    """A `timestamp` that a program set, such as `created_at`, and so in the database's zone. Others are wall-clock."""
    has_hours = any(not value.endswith("00:00:00") for value in profile.distinct)
    return profile.kind == "timestamp" and has_hours and profile.words[-1] in ("at", "utc")


def _is_yyyymmdd(text: str) -> bool:
    try:
        return len(text) == 8 and date.fromisoformat(text).year >= 1900
    except ValueError:
        return False


def _as_iso_text(profile: Profile) -> Reading | None:
    types = set()
    for value in profile.distinct:
        if not (match := _ISO.fullmatch(value)):
            return None
        try:
            datetime.fromisoformat(value)
        except ValueError:
            return None
        types.add("timestamptz" if match["offset"] else "timestamp" if match["time"] else "date")
    text = profile.sql or column(profile.name).sql("postgres")
    return Reading(sql=f"CAST(NULLIF({text}, '') AS {max(types, key=len)})")


def time_stem(profile: Profile) -> Words:
    """What happened at that time: "ship" for `ship_date`."""
    words = profile.short_name or profile.words
    if not words[-1].isascii():
        bare = next((words[-1].removesuffix(end) for end in CLASSES["time"] if words[-1].endswith(end)), words[-1])
        return (*words[:-1], *([bare] if bare else []))
    return tuple(word for word in words if not is_a("time", word) and word not in ("of", "key", "id", "year"))


def time_names(sketch: Sketch, profile: Profile, is_default: bool) -> list[str]:
    stem = time_stem(profile)
    stem = stem[len(sketch.words) :] or stem if in_singular(stem[: len(sketch.words)]) == sketch.words else stem
    stems = [phrase(stem)] if stem else []
    stems += [past for past in [VOCABULARY["past_tense"].get(phrase(stem))] if past]
    if is_default and has("people", sketch.words[-1:]) and has("creation", stem):
        stems += VOCABULARY["sign_up_names"]
    return [*stems, *(f"{name} {word}" for name in stems if name.isascii() for word in ("date", "time"))]


def default_time(sketch: Sketch, times: dict[Profile, Reading]) -> Profile | None:
    """When the row's own event happened; else when it was created; else the only one. A tie gives none."""

    def rank(profile: Profile) -> int:
        stem = in_singular(time_stem(profile))
        if has("not_default_time", stem):
            return 3
        if times[profile].stored_as == "year":
            return 1
        if all(word in sketch.words or is_a("event_time", word) for word in stem):
            return 0
        return 1 if has("creation", stem) else 2

    best = min(map(rank, times), default=3)
    tied = [profile for profile in times if rank(profile) == best]
    if best == 0:
        return min(tied, key=lambda profile: (times[profile] != Reading(), profile.kind == "date"))
    if best == 1 and len(tied) > 1:
        # `created_at` dates the record, and `ordered_at` the thing itself.
        others = [p for p in tied if not phrase(time_stem(p)).startswith(("creat", "创建"))]
        tied = others if others and all(times[p].stored_as != "year" for p in others) else tied
    return tied[0] if len(tied) == 1 and (best < 3 or has("log", sketch.words[-1:])) else None
