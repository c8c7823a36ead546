"""Which messages are due, given what the channels last heard, the silences and the suppression of repeats."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal
from uuid import NAMESPACE_OID, UUID, uuid5

from leadline.contracts.alerts import Event, Silence
from leadline.watcher import silences
from leadline.watcher.tracking import Case
from leadline.watcher.watches import Watch

SUPPRESSION = timedelta(minutes=30)

What = Literal["alert", "reminder", "recovery"]
_EVENTS: dict[What, Literal["alerted", "reminded", "told_recovery"]] = {
    "alert": "alerted",
    "reminder": "reminded",
    "recovery": "told_recovery",
}
_WORTH_TELLING = ("recovered", "revised", "settled", "arrived")


@dataclass(frozen=True)
class Announcement:
    """One message, for all the values of a rule that have the same news."""

    what: What
    cases: list[Case]
    id: UUID
    about: UUID
    is_first: bool


@dataclass
class News:
    announcements: list[Announcement] = field(default_factory=list)
    due_again: list[datetime] = field(default_factory=list)
    """When something that is held back, or a reminder, may go out."""


def owed(case: Case) -> What | None:
    if case.is_open:
        return "alert" if case.told == "recovery" or (case.told == "nothing" and not case.is_acknowledged) else None
    if case.ending not in _WORTH_TELLING:
        return None
    # It began and ended between two checks. One that did so within a silence stays untold.
    if case.told == "nothing" and not (case.is_held or case.is_acknowledged):
        return "alert"
    return "recovery" if case.told == "alert" else None


def announce(watch: Watch, cases: list[Case], quiet: Sequence[Silence], now: datetime, scope: str = "") -> News:
    """`scope` names the project and the owner, all of whose rules share one message about a table."""
    news, groups = News(), defaultdict[tuple[str, What], list[Case]](list)
    repeat = timedelta(minutes=watch.rule.repeat_minutes) if watch.rule.repeat_minutes else None
    for case in cases:
        what = owed(case)
        if not what and repeat and case.is_open and case.alerted_at and not case.is_acknowledged:
            what = "reminder" if now >= case.alerted_at + repeat else None
            news.due_again += [] if what else [case.alerted_at + repeat]
        if what and not _is_held(case, what, watch, cases, quiet, now, news):
            groups[case.kind, what].append(case)
    for (_, what), together in sorted(groups.items(), key=lambda item: item[0][1] != "recovery"):
        news.announcements.append(_tell(what, together, now, scope))
        news.due_again += [now + repeat] if repeat and what != "recovery" else []
    return news


def _is_held(
    case: Case, what: What, watch: Watch, cases: list[Case], quiet: Sequence[Silence], now: datetime, news: News
) -> bool:
    table = watch.timetable
    why: Literal["silenced", "suppressed"] = "silenced"
    if until := silences.until(quiet, table, now):
        news.due_again.append(until)
    elif what == "alert" and (until := _suppressed_until(case, cases)) and now < until and case.is_open:
        news.due_again.append(until)
        why = "suppressed"
    elif not (
        what == "alert" and table.grain == "hour" and silences.covers(quiet, table, case.first.start, case.last.end)
    ):
        return False
    if case.events[-1].what != why:
        case.note(Event(at=now, what=why))
    # Late data may show an incident that was over before this silence began. That one is told when it ends.
    case.is_held |= case.is_open or silences.until(quiet, table, case.first.end) == until or not until
    return True


def _suppressed_until(case: Case, cases: list[Case]) -> datetime | None:
    alike = (other for other in cases if (other.kind, other.first.of) == (case.kind, case.first.of))
    last = max((other.alerted_at for other in alike if other.alerted_at), default=None)
    return last and last + SUPPRESSION


def _tell(what: What, cases: list[Case], now: datetime, scope: str) -> Announcement:
    lead = cases[0]
    about = uuid5(NAMESPACE_OID, f"{scope} {lead.about_data}") if lead.kind == "data" else lead.id
    announcement = Announcement(what, cases, uuid5(about, f"{what} {lead.messages}"), about, lead.told == "nothing")
    for case in cases:
        case.told, case.is_held = "alert" if case.is_open else "recovery", False
        case.alerted_at = case.alerted_at if what == "recovery" else now
        case.messages += 1
        case.note(Event(at=now, what=_EVENTS[what], message_id=announcement.id, about=about))
    return announcement
