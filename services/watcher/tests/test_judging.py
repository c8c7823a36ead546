"""From rows to verdicts, incidents and messages, with no server."""

import random
import re
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leadline.analysis.arrivals import RowCounts
from leadline.analysis.language import read_words
from leadline.contracts.alerts import Rule, Silence
from leadline.contracts.profiles import Feed, Profile
from leadline.contracts.results import ColumnInfo
from leadline.watcher import telling
from leadline.watcher.announcing import announce
from leadline.watcher.backtesting import replay
from leadline.watcher.composing import Composer
from leadline.watcher.judging import Judge
from leadline.watcher.silences import until
from leadline.watcher.supply import Figure, Line, Supply
from leadline.watcher.telling import PHRASES, Teller
from leadline.watcher.timetable import Timetable, wall
from leadline.watcher.tracking import Progress, Tracker, pending
from leadline.watcher.watches import Watch, query_of

DAY, HOUR, MINUTE = timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)
MONDAY = datetime(2025, 6, 16)
FALL = {"kind": "change", "direction": "fall", "percent": 20}
LOW = {"kind": "threshold", "op": "lt", "threshold": 1000}


class Shop:
    """A table with about ten rows of 10 each in every hour, for each value, up to the time of a check."""

    def __init__(self, values=("",), days=45, end=MONDAY + 45 * DAY, zone="UTC", has_hours=True, **rule):
        chance, self.zone, self.holidays, self.has_hours = random.Random(1), ZoneInfo(zone), set(), has_hours
        first, last = (moment.replace(tzinfo=self.zone).astimezone(UTC) for moment in (end - (days + 45) * DAY, end))
        self.hours = [(first + n * HOUR).astimezone(self.zone) for n in range((last - first) // HOUR)]
        self.rows = {of: [chance.randint(9, 11) for _ in self.hours] for of in values}
        self.prices = {of: [10.0] * len(self.hours) for of in values}
        self.rule = Rule(metric="revenue", dimension="shop" if values != ("",) else None, **rule)
        feed = Feed(table="sales", label="sales", time="sales.at", has_hours=has_hours)
        profile = Profile(
            **dict.fromkeys(("notes", "groupable", "value_fields"), ()),
            filters=["hour"] if self.rule.until_hour else [],
            query=query_of(self.rule),
            time_zone=zone,
            week_start=0,
            metric=ColumnInfo(label="revenue", role="metric", format="number", adds_up=True),
            dimensions=["shop"],
            feeds=[feed],
            counts=["count(sales)"],
            finest="hour",
            without_rows=0,
            is_plain=True,
            depends_on_period=False,
        )
        self.watch = Watch(self.rule, profile)
        self.teller, self.table = Teller(self.watch, PHRASES["en"]), self.watch.timetable
        self.progress, self.cases, self.silences = Progress(), [], []

    def scale(self, cells, factor, holds, of=None):
        for name in cells if of is None else [of]:
            cells[name] = [
                cell * factor if holds(wall(at)) else cell for at, cell in zip(self.hours, cells[name], strict=True)
            ]

    def cheapen(self, factor, start, length=DAY, of=None):
        self.scale(self.prices, factor, lambda at: start <= at < start + length, of)

    def empty(self, start, length=DAY, of=None):
        self.scale(self.rows, 0, lambda at: start <= at < start + length, of)

    def judge(self, now, first):
        counts, lines, last_row = defaultdict(lambda: [0] * 24), {}, None
        for of, each in self.rows.items():
            sums = defaultdict(lambda: Figure(0, 0))
            for at, rows, price in zip(self.hours, each, self.prices[of], strict=True):
                if rows and at.astimezone(UTC) + HOUR <= now:
                    counts[at.date()][at.hour if self.has_hours else 0] += int(rows)
                    last_row = max(
                        last_row or datetime.min,
                        wall(at) + 59 * MINUTE if self.has_hours else datetime.combine(at, time()),
                    )
                    start = self.table.at(at.astimezone(UTC)).start
                    sums[start] = Figure(sums[start].value + rows * price, sums[start].rows + int(rows))
            lines[of] = Line((of,), dict(sums))
        begun = self.hours[0].date()
        table = RowCounts("sales", dict(counts), begun, begun, last_row, wall(now), self.holidays)
        supply = Supply(self.watch, {self.watch.profile.feeds[0]: table}, self.holidays)
        return Judge(self.watch, supply, lines, self.watch.history_from(first), self.watch.last_ripe(now))

    def verdict(self, start, now=None, of=""):
        period = self.table.at(start)
        return self.judge(self.table.instant(now or period.end + 10 * MINUTE), period).read(period, of).verdict

    def check(self, now):
        """What is announced, as (what, kind, values...)."""
        now = self.table.instant(now)
        judge = self.judge(now, pending(self.watch, self.progress, now)[0])
        Tracker(judge, self.teller, self.progress, self.cases).advance(now)
        news = announce(self.watch, self.cases, self.silences, now).announcements
        return [(each.what, each.cases[0].kind, *filter(None, (case.first.of for case in each.cases))) for each in news]

    def plan(self, now):
        """Of the report that follows a first check."""
        now = self.table.instant(now)
        judge = self.judge(now, self.watch.last_ripe(now))
        Tracker(judge, self.teller, self.progress, self.cases).advance(now)
        [alert] = announce(self.watch, self.cases, (), now).announcements
        return Composer(judge, self.teller, "shop", alert.id, "").plan(alert)

    def mornings(self, days):
        """What is announced after each day from Monday on, by that day's number."""
        return {n: news for n in range(days) if (news := self.check(MONDAY + (n + 1) * DAY + 13 * HOUR))}


ALERT, RECOVERY, REMINDER = [("alert", "metric")], [("recovery", "metric")], [("reminder", "metric")]


@pytest.mark.parametrize(
    ("op", "verdicts"),
    [
        ("gt", "ok ok breach"),
        ("gte", "ok breach breach"),
        ("lt", "breach ok ok"),
        ("lte", "breach breach ok"),
        ("eq", "ok breach ok"),
    ],
)
def test_a_threshold(op, verdicts):
    shop = Shop(condition={"kind": "threshold", "op": op, "threshold": 2400})
    shop.rows[""] = [10] * len(shop.hours)
    shop.cheapen(0.9, MONDAY)
    shop.cheapen(1.1, MONDAY + 2 * DAY)

    assert [shop.verdict(MONDAY + n * DAY) for n in range(3)] == verdicts.split()


@pytest.mark.parametrize(("against", "days"), [("yesterday", 1), ("week_ago", 7), ("month_ago", 28), ("year_ago", 364)])
def test_a_change_is_against_its_baseline(against, days):
    shop = Shop(days=days, condition=FALL | {"against": against})
    shop.cheapen(2, MONDAY - days * DAY)

    assert [shop.verdict(MONDAY + n * DAY) for n in range(2)] == ["breach", "ok"]


def test_an_incident_is_told_once_however_long_it_lasts_and_then_its_end():
    shop = Shop(condition=LOW)
    shop.cheapen(0.1, MONDAY + DAY, 3 * DAY)

    assert shop.mornings(6) == {1: ALERT, 4: RECOVERY}
    assert [case.periods for case in shop.cases] == [3]


def test_reminders_stop_with_an_acknowledgement():
    shop = Shop(condition=LOW, repeat_minutes=60)
    shop.cheapen(0.1, MONDAY)
    assert [shop.check(MONDAY + DAY + n * MINUTE) for n in (1, 59, 61)] == [ALERT, [], REMINDER]

    shop.cases[0].is_acknowledged = True

    assert shop.check(MONDAY + DAY + 5 * HOUR) == []


def test_an_alert_is_not_repeated_within_30_minutes():
    shop, told = Shop(condition=LOW), []
    for minute, factor in ((1, 0.1), (5, 10), (10, 0.1), (30, 1), (31, 1)):
        shop.cheapen(factor, MONDAY)
        told.append(shop.check(MONDAY + DAY + minute * MINUTE))

    assert told == [ALERT, RECOVERY, [], [], ALERT] and len(shop.cases) == 1


def test_a_fall_that_stays_is_not_called_a_recovery():
    shop = Shop(condition=FALL | {"against": "yesterday"})
    shop.cheapen(0.5, MONDAY, 40 * DAY)

    assert shop.mornings(10) == {0: ALERT, 7: RECOVERY}
    assert shop.cases[0].ending == "settled" and "has not recovered" in shop.cases[0].resolution


def test_a_second_fall_from_the_new_level_is_a_new_incident():
    shop = Shop(condition=FALL | {"against": "yesterday"})
    shop.cheapen(0.5, MONDAY, 40 * DAY)
    shop.cheapen(0.5, MONDAY + 3 * DAY, 40 * DAY)

    assert shop.mornings(5) == {0: ALERT, 3: ALERT}


def test_the_way_back_from_a_dip_is_no_rise():
    shop = Shop(condition={"kind": "change", "percent": 20})
    shop.cheapen(0.5, MONDAY)

    assert shop.mornings(9) == {0: ALERT, 1: RECOVERY}


def test_weekends_are_not_unusual_but_a_weekday_like_one_is():
    shop = Shop()
    shop.scale(shop.prices, 0.6, lambda at: at.weekday() > 4)
    shop.cheapen(0.6, MONDAY + 8 * DAY)

    assert shop.mornings(10) == {8: ALERT, 9: RECOVERY}


@pytest.mark.parametrize("condition", [LOW, FALL | {"against": "yesterday"}, {}])
@pytest.mark.parametrize("has_hours", [True, False])
def test_closed_days_and_holidays_are_neither_late_nor_a_fall(condition, has_hours):
    shop = Shop(condition=condition, has_hours=has_hours)
    shop.scale(shop.rows, 0, lambda at: at.weekday() == 5 or not 8 <= at.hour < 20)
    shop.empty(MONDAY + DAY)
    shop.cheapen(0.2, MONDAY + 2 * DAY)
    shop.holidays = {(MONDAY + n * DAY).date() for n in (1, 2)}

    assert shop.mornings(10) == {}


def test_a_slight_miss_of_a_very_steady_amount_is_no_alert():
    shop = Shop()
    shop.rows[""] = [10] * len(shop.hours)
    shop.cheapen(0.997, MONDAY)
    shop.cheapen(0.95, MONDAY + 7 * DAY)

    assert [shop.verdict(MONDAY + days * DAY) for days in (0, 7)] == ["ok", "breach"]


def test_a_ceiling_holds_on_a_holiday():
    shop = Shop(condition=LOW | {"op": "gt"})
    shop.holidays = {MONDAY.date()}

    assert shop.verdict(MONDAY) == "breach"


def test_one_value_that_is_always_closed_on_saturday_has_not_fallen():
    shop = Shop(("North", "South"), condition=LOW)
    shop.scale(shop.rows, 0, lambda at: at.weekday() == 5, "North")

    assert shop.verdict(MONDAY - 2 * DAY, of="North") == "closed"


def test_late_data_waits_for_its_grace_is_told_once_and_is_judged_when_it_comes():
    shop = Shop(condition=FALL)
    shop.cheapen(0.5, MONDAY + DAY)
    whole = dict(shop.rows)
    shop.empty(MONDAY + 18 * HOUR, 40 * DAY)
    told = [shop.check(MONDAY + DAY + later) for later in (HOUR, 12 * HOUR, 2 * DAY, 35 * DAY)]
    assert told == [[], [("alert", "data")], [], []]

    shop.rows = whole

    assert shop.check(MONDAY + 36 * DAY) == [("recovery", "data"), *ALERT]
    assert shop.cases[1].first.start.date() == (MONDAY + DAY).date()


def test_a_table_that_is_always_loaded_late_is_told_only_until_that_is_a_habit():
    shop, told = Shop(days=0, end=MONDAY + 10 * DAY, condition=FALL), {}
    whole = dict(shop.rows)
    for n in range(9):
        for hour in (13, 15):
            shop.rows = dict(whole)
            shop.empty(MONDAY + min(n + (hour > 14), 6) * DAY, 10 * DAY)
            told[n, hour] = shop.check(MONDAY + (n + 1) * DAY + hour * HOUR)

    assert [when for when, what in told.items() if ("alert", "data") in what] == [(0, 13), (1, 13), (2, 13), (7, 13)]


def test_a_shop_that_closes_at_half_past_is_not_late_for_the_weekend():
    hours = {
        (MONDAY - n * DAY).date(): [0] * 9 + [100] * 8 + [50] + [0] * 6 for n in range(3, 40) if n % 7 not in (1, 2)
    }
    first, friday = min(hours), MONDAY - 3 * DAY
    hours[friday.date()][17] = 40
    table = RowCounts("sales", hours, first, first, friday + 17.49 * HOUR, MONDAY)

    assert {table.over(friday + n * HOUR, friday + (n + 1) * HOUR).state for n in range(24)} == {"arrived"}


def test_an_hour_without_an_invoice_is_seldom_a_hole_and_half_a_day_is():
    shop, chance = Shop(days=0, end=MONDAY + 21 * DAY, condition=LOW), random.Random(3)
    shop.rows[""] = [40 * sum(chance.random() < 0.1 for _ in range(25)) * (8 <= at.hour < 18) for at in shop.hours]
    shop.empty(MONDAY + 19 * DAY, 15 * HOUR)
    judge = shop.judge(shop.table.instant(MONDAY + 21 * DAY), shop.table.at(MONDAY))

    states = [judge.supply.arrival(shop.table.at(MONDAY + n * DAY)).state for n in range(20)]

    assert states[:19].count("missing") <= 1 and states[19] == "missing"


def test_a_small_hole_does_not_keep_a_week_from_being_judged():
    shop = Shop(grain="week", end=MONDAY + 15 * DAY, condition=FALL)
    shop.cheapen(0.5, MONDAY, 14 * DAY)
    shop.empty(MONDAY + 8 * HOUR, 6 * HOUR)
    shop.empty(MONDAY + 8 * DAY)

    assert [shop.verdict(MONDAY + n * DAY) for n in (0, 7)] == ["breach", "missing"]


def test_a_summary_that_loses_a_shop_for_good_is_missing_only_once():
    shop = Shop(("a", "b", "c"), days=0, end=MONDAY + 20 * DAY, condition=LOW | {"op": "gt"}, has_hours=False)
    shop.rows = {of: [int(at.hour == 0) for at in shop.hours] for of in shop.rows}
    shop.empty(MONDAY, 20 * DAY, of="c")

    assert shop.mornings(18) == {0: [("alert", "data")], 3: [("recovery", "data")]}


def test_a_hole_is_missing_data_and_is_judged_once_it_is_filled():
    shop = Shop(condition=FALL)
    shop.cheapen(0.5, MONDAY)
    whole = dict(shop.rows)
    shop.empty(MONDAY + 8 * HOUR, 6 * HOUR)
    assert shop.mornings(3) == {0: [("alert", "data")], 1: [("recovery", "data")]}
    assert "08:00 to 2025-06-16 14:00" in shop.cases[0].first.text

    shop.rows = whole

    assert shop.check(MONDAY + 3 * DAY + 14 * HOUR) == ALERT and not shop.cases[1].is_open


def test_a_day_that_came_in_part_is_late_until_later_days_show_it_to_be_whole():
    shop = Shop(condition=FALL, has_hours=False)
    shop.empty(MONDAY + 6 * HOUR, 18 * HOUR)

    assert [shop.verdict(MONDAY), shop.verdict(MONDAY, MONDAY + 2 * DAY)] == ["late", "breach"]


def test_a_summary_that_lacks_one_of_its_rows_is_incomplete():
    shop = Shop(("a", "b", "c"), condition=FALL, has_hours=False)
    shop.rows = {of: [int(at.hour == 0) for at in shop.hours] for of in shop.rows}
    shop.empty(MONDAY, of="c")
    shop.cheapen(0.5, MONDAY + DAY, of="c")

    assert [shop.verdict(MONDAY, of="c"), shop.verdict(MONDAY + DAY, of="c")] == ["late", "breach"]


def test_a_day_without_rows_in_a_sparse_table_is_a_true_zero():
    shop = Shop(condition=LOW | {"op": "gt", "threshold": 0})
    shop.scale(shop.rows, 0, lambda at: at not in (MONDAY - 17 * DAY, MONDAY + DAY))

    assert shop.mornings(4) == {1: ALERT, 2: RECOVERY}


def test_a_table_with_one_row_on_some_days_is_no_summary():
    shop, chance = Shop(condition=LOW | {"op": "gt"}, has_hours=False), random.Random(2)
    shop.rows[""] = [int(at.hour == 0 and chance.random() < 0.5) for at in shop.hours]

    assert shop.mornings(40) == {}


def test_a_table_with_one_date_a_month_is_late_only_when_a_month_is_absent():
    shop = Shop(days=400, grain="month", has_hours=False, condition=FALL | {"against": "previous"})
    shop.rows[""] = [5 * (at.day == 1 and at.hour == 0) for at in shop.hours]
    shop.empty(datetime(2025, 6, 1), 90 * DAY)

    assert [shop.verdict(datetime(2025, month, 1)) for month in range(1, 7)] == [*["ok"] * 5, "late"]


def test_a_day_in_progress_is_not_judged():
    shop = Shop(condition=LOW)

    assert shop.check(MONDAY + 2 * HOUR) == [] and shop.progress.judged.date() == (MONDAY - DAY).date()


def test_hours_beside_an_outage_are_not_falls():
    shop = Shop(days=10, end=MONDAY + 2 * DAY, grain="hour", condition=FALL | {"percent": 40})
    shop.scale(shop.rows, 3, lambda at: True)
    shop.scale(shop.rows, 0.3, lambda at: at == MONDAY + 12 * HOUR)
    shop.empty(MONDAY + 9 * HOUR, 3 * HOUR)

    verdicts = [shop.verdict(MONDAY + n * HOUR, MONDAY + DAY) for n in range(8, 14)]

    assert verdicts == ["ok", *["missing"] * 4, "ok"]


def test_a_baseline_of_zero_gives_no_percentage():
    shop = Shop(("old", "new"), condition={"kind": "change", "percent": 20})
    shop.scale(shop.rows, 0, lambda at: at < MONDAY, "new")

    assert shop.verdict(MONDAY, of="new") == "no_baseline"


def test_a_large_value_that_vanishes_is_told_and_a_tiny_one_is_not():
    shop = Shop(("large", "other", "tiny"), condition=FALL)
    shop.rows["tiny"] = [(at.hour == 0) * (2 + at.day % 3) for at in shop.hours]
    for of in ("large", "tiny"):
        shop.empty(MONDAY, 40 * DAY, of)

    assert shop.mornings(16) == {0: [("alert", "metric", "large")], 13: [("recovery", "metric", "large")]}
    assert "stopped altogether" in shop.cases[0].first.text and shop.cases[0].ending == "settled"


def test_one_invoice_of_many_lines_is_too_small_to_be_unusual():
    shop, chance = Shop(("home", "abroad"), days=0, end=MONDAY + DAY), random.Random(3)
    shop.rows["home"] = [30 * sum(chance.random() < 0.1 for _ in range(25)) for _ in shop.hours]
    shop.rows["abroad"] = [30 * (wall(at) in (MONDAY - 30 * DAY, MONDAY)) for at in shop.hours]

    assert shop.verdict(MONDAY, MONDAY + DAY, "abroad") == "too_small"


def test_values_that_break_together_are_one_message():
    shop = Shop(("North", "South"), condition=FALL)
    shop.cheapen(0.5, MONDAY)

    assert shop.mornings(1) == {0: [("alert", "metric", "North", "South")]} and len(shop.cases) == 2


@pytest.mark.parametrize(("rule", "cut"), [({"grain": "hour"}, ("in", [8])), ({"until_hour": 9}, ("lt", [9]))])
def test_the_report_is_about_the_hours_that_were_judged(rule, cut):
    shop = Shop(days=0, end=MONDAY + 9 * HOUR, condition=FALL, **rule)
    shop.cheapen(0.1, MONDAY)

    [kept] = shop.plan(MONDAY + 9 * HOUR).filters

    assert (kept.field, kept.op, kept.values) == ("hour_of_day", *cut)


@pytest.mark.parametrize("condition", [LOW, {}])
def test_the_report_sets_a_fall_against_an_ordinary_day(condition):
    shop = Shop(end=MONDAY + DAY, condition=condition)
    shop.cheapen(0.3, MONDAY)
    shop.cheapen(0.1, MONDAY - 7 * DAY)

    assert shop.plan(MONDAY + DAY).baseline.start == (MONDAY - 14 * DAY).date()


def test_a_short_day_or_month_is_no_fall():
    spring = datetime(2025, 3, 30)
    days = Shop(zone="Europe/Berlin", end=spring + 5 * DAY, condition=FALL | {"percent": 3})
    months = Shop(end=spring, days=120, grain="month", condition=FALL | {"percent": 5, "against": "month_ago"})
    for shop in (days, months):
        shop.rows[""] = [10] * len(shop.hours)

    assert [days.verdict(spring), months.verdict(datetime(2025, 2, 1))] == ["ok", "ok"]


def test_a_month_is_as_long_as_its_rows_make_it():
    rule = {"grain": "month", "has_hours": False, "condition": FALL | {"percent": 15, "against": "previous"}}
    weekly, monthly = (Shop(days=150, end=datetime(2025, 5, 2), **rule) for _ in range(2))
    weekly.rows[""] = [int(at.weekday() == at.hour == 0) for at in weekly.hours]
    monthly.rows[""] = [int(at.day == 1 and at.hour == 0) for at in monthly.hours]
    monthly.cheapen(0.83, datetime(2025, 2, 1))

    assert [weekly.verdict(datetime(2025, 4, 1)), monthly.verdict(datetime(2025, 2, 1))] == ["ok", "breach"]


@given(
    st.sampled_from(["Europe/Berlin", "America/Santiago", "Asia/Kolkata"]),
    st.dates(date(2025, 3, 25), date(2025, 11, 1)),
    st.sampled_from(["hour", "day", "week", "month"]),
)
def test_periods_follow_each_other_with_no_gap(zone, day, grain):
    table = Timetable(grain, ZoneInfo(zone))
    period = table.at(datetime.combine(day, time()))
    for _ in range(200):
        following = table.step(period, 1)
        assert following.start == period.end and table.step(following, -1) == period
        period = following


def test_an_hour_keeps_its_place_on_the_wall_clock():
    table = Timetable("hour", ZoneInfo("Europe/Berlin"))

    assert wall(table.earlier(table.at(datetime(2025, 3, 31, 9)), "week_ago").start) == datetime(2025, 3, 24, 9)
    assert table.earlier(table.at(datetime(2025, 3, 31, 2)), "yesterday") is None


@pytest.mark.parametrize(
    ("utc", "end"), [("13:59", None), ("14:00", 17), ("16:00", 17), ("23:59", 17), ("00:00", None)]
)
def test_a_daily_silence_runs_across_midnight_in_the_projects_zone(utc, end):
    table, night = Timetable("day", ZoneInfo("Asia/Shanghai")), Silence(daily_from="22:00", daily_to="08:00")

    found = until([night], table, datetime.fromisoformat(f"2025-06-16T{utc}Z"))

    assert (found and wall(found)) == (end and datetime(2025, 6, end, 8))


def test_a_silence_delays_an_open_incident_and_swallows_one_that_ends_within_it():
    shop = Shop(condition=LOW)
    shop.silences = [Silence(start=MONDAY, end=MONDAY + 4 * DAY + HOUR)]
    shop.cheapen(0.1, MONDAY)
    shop.cheapen(0.1, MONDAY + 2 * DAY, 3 * DAY)

    assert shop.mornings(6) == {3: ALERT, 5: RECOVERY} and len(shop.cases) == 2


def test_a_fall_that_late_data_shows_at_night_is_told_in_the_morning():
    shop = Shop(days=0, end=MONDAY + 4 * DAY, condition=LOW)
    shop.silences = [Silence(daily_from="22:00", daily_to="08:00")]
    shop.cheapen(0.1, MONDAY)

    assert [shop.check(MONDAY + n * HOUR) for n in (9, 3 * 24 + 3, 3 * 24 + 8)] == [[], [], ALERT]


def test_an_hour_of_maintenance_is_not_told_after_its_silence():
    shop = Shop(days=10, end=MONDAY + DAY, grain="hour", condition=FALL | {"percent": 50})
    shop.silences = [Silence(start=MONDAY + 2 * HOUR, end=MONDAY + 3 * HOUR)]
    shop.cheapen(0.1, MONDAY + 2 * HOUR, HOUR)

    assert [shop.check(MONDAY + n * HOUR + MINUTE) for n in range(2, 6)] == [[]] * 4 and len(shop.cases) == 1


@settings(max_examples=12)
@given(
    st.lists(st.sampled_from([1, 1, 1, 0.3, 2, 0]), min_size=10, max_size=10),
    st.sets(st.integers(1, 9)),
    st.sampled_from([LOW, FALL, {"kind": "change", "percent": 30, "against": "yesterday"}]),
)
def test_live_checks_with_any_downtime_find_what_the_backtest_finds(factors, missed, condition):
    shop, now = Shop(days=10, end=MONDAY + 14 * DAY, condition=condition), MONDAY + 11 * DAY + HOUR
    for n, factor in enumerate(factors):
        shop.cheapen(factor, MONDAY + n * DAY)
    for n in (n for n in range(11) if n not in missed):
        shop.check(MONDAY + (n + 1) * DAY + HOUR)

    periods, now = [shop.table.at(MONDAY + n * DAY) for n in range(11)], shop.table.instant(now)
    replayed = replay(shop.judge(now, periods[0]), shop.teller, periods, now)

    live, tried = (
        [(case.first, case.periods, case.ending) for case in cases] for cases in (shop.cases, replayed.cases)
    )
    assert live == tried


def test_both_languages_have_every_sentence():
    english, chinese = (read_words(Path(telling.__file__).parent / "text" / f"{name}.yaml") for name in ("en", "zh"))

    assert {key: set(re.findall("{.*?}", text)) for key, text in english.items()} == {
        key: set(re.findall("{.*?}", text)) for key, text in chinese.items()
    }
