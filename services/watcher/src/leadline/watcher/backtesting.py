"""What a rule would have done: the live check's own steps, once for each past period."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from leadline.analysis.language import Say
from leadline.contracts.alerts import Backtest, Episode, Every, Looking, Reading, Rule
from leadline.runtime.settings import Settings
from leadline.watcher.announcing import announce
from leadline.watcher.charting import chart_of
from leadline.watcher.judging import Judge
from leadline.watcher.opinions import find_model
from leadline.watcher.reading import Reader
from leadline.watcher.sharing import Need
from leadline.watcher.telling import Teller
from leadline.watcher.timetable import Period
from leadline.watcher.tracking import Case, Progress, Tracker

_USUAL_PERIODS: dict[Every, int] = {"hour": 336, "day": 90, "week": 26, "month": 12}
_MOST_PERIODS: dict[Every, int] = {"hour": 1000, "day": 1000, "week": 520, "month": 120}
_LISTED = 8
_OFTEN = 0.08


@dataclass(frozen=True)
class Replay:
    cases: list[Case]
    alerts: int


def replay(judge: Judge, teller: Teller, periods: Sequence[Period], now: datetime) -> Replay:
    watch, tracker, alerts = judge.watch, Tracker(judge, teller, Progress(), []), 0
    for moment in (*map(watch.ripe_at, periods), now):
        tracker.advance(moment)
        news = announce(watch, tracker.cases, (), moment)
        alerts += sum(announcement.what != "recovery" for announcement in news.announcements)
    return Replay(tracker.cases, alerts)


async def judge_for(reader: Reader, rule: Rule, say: Say, periods: int) -> tuple[Judge, list[Period]]:
    """For the last so many periods that are ripe."""
    watch = await reader.watch(rule, say)
    table = watch.timetable
    reader.now = table.instant(reader.now)
    last = watch.last_ripe(reader.now)
    first = table.step(last, 1 - periods)
    need = Need(watch, watch.history_from(first), last)
    reader.expect([need])
    return await reader.judge(need, say), list(table.between(first, last))


async def backtest(
    reader: Reader, settings: Settings, rule: Rule, say: Say, looking: Looking, recorded: list[Case] | None = None
) -> Backtest:
    """With `recorded`, the chart shades those incidents in place of the replayed ones."""
    count = min(looking.periods or _USUAL_PERIODS[rule.grain], _MOST_PERIODS[rule.grain])
    judge, periods = await judge_for(reader, rule, say, count)
    teller = Teller(judge.watch, say)
    tried = await asyncio.to_thread(_backtest, judge, teller, periods, reader.now, looking.of, recorded)
    if (arrival := judge.supply.arrival(periods[-1])).state == "late":
        tried.notes.append(teller.absence(arrival))
    if rule.grain != "month" and any(table.is_monthly for table in judge.supply.tables.values()):
        tried.notes.append(say("note_monthly"))
    if rule.condition.kind == "agent_driven" and await find_model(reader.bus, settings, reader.caller.user_id):
        tried.notes.append(say("note_model"))
    return tried


def _backtest(
    judge: Judge, teller: Teller, periods: list[Period], now: datetime, of: str | None, recorded: list[Case] | None
) -> Backtest:
    periods = [period for period in periods if judge.supply.arrival(period).state != "before"] or periods[-1:]
    replayed = replay(judge, teller, periods, now)
    readings = {name: [judge.read(period, name) for period in periods] for name in judge.lines}
    marked = replayed.cases if recorded is None else recorded
    troubled = (case.first.of for case in reversed((*replayed.cases, *marked)) if case.first.of in readings)
    by_size = sorted(readings, key=lambda name: -sum(abs(each.value or 0) for each in readings[name]))
    values = list(dict.fromkeys((*troubled, *by_size)))
    of = of if of in readings else next(iter(values), "")
    shown = readings.get(of, [])
    every = [reading for each in readings.values() for reading in each]
    return Backtest(
        understood=teller.understood(),
        summary=_summary(replayed.cases, every, periods, teller),
        notes=[*judge.watch.profile.notes, *_notes(replayed.cases, every, len(periods), teller)],
        alerts=replayed.alerts,
        incidents=[
            Episode(
                kind=case.kind,
                of=case.first.of,
                start=case.first.start,
                periods=case.periods,
                label=teller.when(case.first.start),
                text=case.first.text,
                is_open=case.is_open,
            )
            for case in replayed.cases
        ],
        values=values if values != [""] else [],
        of=of,
        readings=shown,
        chart=chart_of(shown, [case for case in marked if case.kind == "data" or case.first.of == of], teller),
    )


def _summary(cases: list[Case], readings: list[Reading], periods: list[Period], teller: Teller) -> str:
    say, days = teller.say, {"first": periods[0].start.date(), "last": periods[-1].last_day}
    together: dict[datetime, list[Case]] = {}
    for case in cases:
        if case.kind == "metric":
            together.setdefault(case.first.start, []).append(case)
    if not together:
        return say("never_fired" if any(each.verdict == "ok" for each in readings) else "nothing_judged", **days)
    listed = say("semicolon").join(_episode(each, teller) for each in list(together.values())[-_LISTED:])
    if len(together) > _LISTED:
        listed = say("episodes_more", listed=listed, count=len(together) - _LISTED)
    return say("fired", times=_times(len(together), say), when=listed, **days)


def _episode(cases: list[Case], teller: Teller) -> str:
    say, when = teller.say, teller.when(cases[0].first.start)
    if names := [case.first.of for case in cases if case.first.of]:
        return say("episode_of", when=when, value=say("comma").join(names[:3]) + ("…" if names[3:] else ""))
    return say("episode_long", when=when, count=cases[0].periods) if cases[0].periods > 1 else when


def _notes(cases: list[Case], readings: list[Reading], periods: int, teller: Teller) -> list[str]:
    say, verdicts = teller.say, Counter(reading.verdict for reading in readings)
    judged = {reading.start for reading in readings if reading.verdict in ("ok", "breach")}

    def passed_over(*why: str) -> int:
        return len({reading.start for reading in readings if reading.verdict in why} - judged)

    alerts = len({case.first.start for case in cases if case.kind == "metric"})
    late = sum(case.kind == "data" for case in cases)
    closed, unknown = passed_over("closed", "holiday"), passed_over("no_baseline")
    is_forecast = teller.watch.rule.condition.kind == "agent_driven"
    notes = {
        say("note_always"): verdicts["breach"] > max(verdicts["ok"], 2),
        say("note_often"): alerts > max(_OFTEN * periods, 3) and not is_forecast,
        say("note_data", times=_times(late, say)): late,
        say("note_closed", count=closed): closed,
        say("note_no_baseline", count=unknown): unknown,
        say("note_too_small", count=verdicts["too_small"]): verdicts["too_small"],
    }
    return [note for note, holds in notes.items() if holds]


def _times(count: int, say: Say) -> str:
    return say("once") if count == 1 else say("times", count=count)
