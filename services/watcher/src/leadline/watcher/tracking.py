"""From verdicts to incidents. A live check and a backtest both go through `advance`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice
from statistics import median
from typing import Literal
from uuid import UUID, uuid4

from pydantic import BaseModel, Field

from leadline.analysis.arrivals import Arrival
from leadline.contracts.alerts import Event, Reading
from leadline.contracts.results import Cell
from leadline.watcher.judging import Judge
from leadline.watcher.telling import Teller
from leadline.watcher.timetable import Period
from leadline.watcher.watches import Watch

MOST_PERIODS = 1000
_GAPS_KEPT = timedelta(days=14)
_SETTLING = 7
"""Periods at a new level, after which it is the usual one."""
_UNJUDGED = timedelta(days=28)
_HABIT, _HABIT_KEPT = 3, timedelta(days=28)
"""So many late loads are how the table is loaded."""
_MOST_EVENTS = 100

Ending = Literal["recovered", "revised", "settled", "arrived", "unjudged", "superseded", "by_hand", "rule_changed"]


class Progress(BaseModel):
    judged: datetime | None = None
    """The start of the last period that is done with."""
    seen: dict[str, float | None] = {}
    """Its values. It is judged again only where one of them changes."""
    gaps: list[datetime] = []
    """Periods whose data was missing, in case it still comes."""
    waited: timedelta = timedelta()
    """For the next period's data, when it was last looked for."""
    delays: dict[datetime, timedelta] = {}
    """Of the latest loads that came after their grace, by when they did."""


class Case(BaseModel):
    """An incident as the checks keep it."""

    id: UUID = Field(default_factory=uuid4)
    kind: Literal["metric", "data"] = "metric"
    cells: list[Cell] = []
    first: Reading
    last: Reading
    periods: int = 1
    lingering: int = 0
    about_data: str = ""
    """The table and the moment, which are the same for every rule that waits for it."""
    headline: str
    opened_at: datetime
    resolved_at: datetime | None = None
    ending: Ending | None = None
    ended_in: datetime | None = None
    resolution: str = ""
    told: Literal["nothing", "alert", "recovery"] = "nothing"
    alerted_at: datetime | None = None
    is_held: bool = False
    is_acknowledged: bool = False
    messages: int = 0
    events: list[Event] = []

    @property
    def is_open(self) -> bool:
        return self.ending is None

    def note(self, event: Event) -> None:
        self.events = [*self.events[:1], *self.events[1:][2 - _MOST_EVENTS :], event]

    def end(self, ending: Ending, resolution: str, now: datetime, period: datetime | None = None) -> None:
        self.ending, self.resolution, self.resolved_at, self.ended_in = ending, resolution, now, period
        self.note(Event(at=now, what="recovered", text=resolution))


def pending(watch: Watch, progress: Progress, now: datetime) -> list[Period]:
    """The gaps, the last period judged, and all that have ripened since, oldest first."""
    table, latest = watch.timetable, watch.last_ripe(now)
    first = min(table.at(progress.judged), latest) if progress.judged else latest
    return sorted({*map(table.at, progress.gaps), *islice(table.between(first, latest), MOST_PERIODS)})


@dataclass
class Tracker:
    judge: Judge
    teller: Teller
    progress: Progress
    cases: list[Case]
    """Those that are open or only just over. New ones are added."""
    awaited: Arrival | None = None
    """What keeps the latest period from being judged."""
    _recent: dict[tuple[str, str], Case] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._recent = {(case.kind, case.first.of): case for case in sorted(self.cases, key=lambda c: c.is_open)}

    def advance(self, now: datetime) -> None:
        progress, watch, has_come = self.progress, self.judge.watch, False
        self.awaited = None
        for period in pending(watch, progress, now):
            arrival = self.judge.supply.arrival(period)
            is_new = progress.judged is None or period.start > progress.judged
            is_past = progress.judged is not None and period.start < progress.judged
            if is_new:
                self._note_wait(period, arrival, now)
            if not arrival.is_absent:
                has_come |= not is_past and (is_new or period.start in progress.gaps) and arrival.state == "arrived"
                self.awaited = self.awaited if is_past else None
                self._judge(period, is_new, is_past, now)
                continue
            self.awaited = arrival if is_new or (period.start in progress.gaps and not is_past) else self.awaited
            if not is_new:
                continue
            if arrival.is_sure and (arrival.state == "missing" or now >= self.overdue_at(period)):
                self._note_absence(period, arrival, now)
                has_come = False
            if arrival.state == "late":
                # The period before it counts as done, so that a first check comes back to this one.
                progress.judged = progress.judged or watch.timetable.step(period, -1).start
                break
            progress.judged, progress.seen = period.start, {}
            progress.gaps.append(period.start)
        if has_come and (case := self._open("data", "")):
            case.end("arrived", self.teller.say("ended_arrived"), now)
        if progress.judged:
            kept = max(_GAPS_KEPT, 2 * self.judge.last.length)
            progress.gaps = [start for start in progress.gaps if progress.judged - start <= kept]

    def overdue_at(self, period: Period) -> datetime:
        """A table that is always loaded at two in the afternoon, or on Mondays, is not late until after that."""
        watch, ripe_at = self.judge.watch, self.judge.watch.ripe_at(period)
        delays = [
            delay
            for at, delay in self.progress.delays.items()
            if ripe_at - at <= max(_HABIT_KEPT, (_HABIT + 1) * max(delay, period.length))
        ]
        is_a_habit = len(delays) >= _HABIT and watch.rule.late_after_hours is None
        return (
            ripe_at
            + watch.grace
            + timedelta(seconds=1.25 * median(map(timedelta.total_seconds, delays)) if is_a_habit else 0)
        )

    def _note_wait(self, period: Period, arrival: Arrival, now: datetime) -> None:
        progress, watch = self.progress, self.judge.watch
        if arrival.state != "late" and progress.waited >= watch.grace:
            progress.delays = dict([*progress.delays.items(), (now, progress.waited)][-_HABIT:])
        progress.waited = now - watch.ripe_at(period) if arrival.state == "late" else timedelta()

    def unjudged(self, period: Period) -> Iterator[str]:
        """The values that are new in this period, or have changed since it was judged."""
        seen = self.progress.seen if period.start == self.progress.judged else {}
        open_ones = (of for (kind, of), case in self._recent.items() if kind == "metric" and case.is_open)
        for of in dict.fromkeys((*self.judge.lines, *open_ones)):
            if of not in seen or seen[of] != self.judge.value(period, of):
                yield of

    def _judge(self, period: Period, is_new: bool, is_past: bool, now: datetime) -> None:
        progress = self.progress
        readings = [self.judge.read(period, of) for of in self.unjudged(period)]
        progress.gaps = [start for start in progress.gaps if start != period.start]
        for reading in readings:
            if is_past:
                self._take_belated(reading, now)
            elif reading.verdict == "breach":
                self._take_breach(reading, now)
            elif case := self._open("metric", reading.of):
                self._take_calm(case, reading, period, now)
        if not is_past:
            progress.seen = ({} if is_new else progress.seen) | {reading.of: reading.value for reading in readings}
            progress.judged = period.start

    def _take_breach(self, reading: Reading, now: datetime) -> None:
        reading.text = self.teller.reading(reading, self.judge)
        case = self._recent.get(("metric", reading.of))
        if case and case.is_open and case.lingering and (reading.baseline_start or reading.start) >= case.first.start:
            case.end("superseded", self.teller.say("ended_superseded"), now)
        elif case and not case.is_open and reading.start <= (case.ended_in or case.last.start):
            if case.ending not in ("recovered", "revised"):
                return
            case.ending, case.resolved_at, case.resolution = None, None, ""
            case.note(Event(at=now, what="reopened", text=reading.text))
        if not (case and case.is_open):
            self._recent["metric", reading.of] = self._begin(reading, now)
            return
        case.periods += reading.start > case.last.start
        case.first, case.last = reading if reading.start == case.first.start else case.first, reading
        case.lingering = 0

    def _take_calm(self, case: Case, reading: Reading, period: Period, now: datetime) -> None:
        teller, is_a_change = self.teller, self.judge.watch.rule.condition.kind == "change"
        if reading.start < case.last.start:
            return
        has_stayed = reading.start > case.last.start and self.judge.has_stayed(period, case.first)
        if reading.verdict == "ok" or (reading.verdict == "no_baseline" and has_stayed):
            case.lingering += has_stayed and reading.start != self.progress.judged
            if has_stayed and is_a_change and case.lingering < _SETTLING:
                return
            ending: Ending = (
                "settled" if has_stayed else "revised" if reading.start == case.first.start else "recovered"
            )
            case.end(ending, teller.ending(ending, reading, self.judge), now, reading.start)
        elif reading.start - case.last.start > max(_UNJUDGED, 3 * period.length):
            case.end("unjudged", teller.say("ended_unjudged"), now)

    def _take_belated(self, reading: Reading, now: datetime) -> None:
        """A breach in a gap that has been filled, after later periods were judged."""
        known = self._recent.get(("metric", reading.of))
        if reading.verdict != "breach" or (known and known.is_open):
            return
        reading.text = self.teller.reading(reading, self.judge)
        if known and known.ending == "recovered" and known.opened_at == now == known.resolved_at:
            known.last, known.periods = reading, known.periods + 1
            return
        self._recent["metric", reading.of] = case = self._begin(reading, now)
        case.end("recovered", self.teller.say("ended_belated"), now)

    def _note_absence(self, period: Period, arrival: Arrival, now: datetime) -> None:
        verdict: Literal["late", "missing"] = "late" if arrival.state == "late" else "missing"
        reading = Reading(start=period.start, end=period.end, verdict=verdict, text=self.teller.absence(arrival))
        if case := self._open("data", ""):
            case.periods, case.last = case.periods + (reading.start > case.last.start), reading
            return
        headline = self.teller.say(f"title_{verdict}", table=arrival.table)
        case = Case(kind="data", first=reading, last=reading, opened_at=now, headline=headline)
        case.about_data = f"{arrival.table} {verdict} {arrival.since}"
        self._recent["data", ""] = self._add(case)

    def _begin(self, reading: Reading, now: datetime) -> Case:
        line, headline = self.judge.lines.get(reading.of), self.teller.headline(reading)
        cells = list(line.cells) if line else []
        return self._add(Case(first=reading, last=reading, opened_at=now, cells=cells, headline=headline))

    def _add(self, case: Case) -> Case:
        case.note(Event(at=case.opened_at, what="opened", text=case.first.text))
        self.cases.append(case)
        return case

    def _open(self, kind: str, of: str) -> Case | None:
        case = self._recent.get((kind, of))
        return case if case and case.is_open else None
