"""Rules, readings and late data in words. Every number here is computed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path

from leadline.analysis.arrivals import Arrival
from leadline.analysis.language import Phrases, Say
from leadline.analysis.numbers import format_number
from leadline.analysis.periods.calendar import DAY
from leadline.contracts.alerts import Reading
from leadline.watcher.judging import Judge
from leadline.watcher.watches import Watch

PHRASES = Phrases(Path(__file__).parent / "text")
_LONGEST_VALUE = 100
_DUST = 1e-6
"""What is left of a forecast after a run of zeros."""


def capital(text: str) -> str:
    first = text.split(" ", 1)[0]
    return text[:1].upper() + text[1:] if first.islower() else text


@dataclass(frozen=True)
class Teller:
    watch: Watch
    say: Say

    def number(self, value: float) -> str:
        metric = self.watch.metric
        return " ".join(filter(None, (format_number(value, metric.format), metric.unit)))

    def estimate(self, value: float, rounded: Callable[[float], int] = round) -> str:
        """A large forecast has no use for decimals."""
        metric = self.watch.metric
        if abs(value) < 100 or metric.format == "percent":
            return self.number(0 if abs(value) < _DUST else value)
        return " ".join(filter(None, (format_number(rounded(value), "number"), metric.unit)))

    def band(self, reading: Reading) -> list[str]:
        """Rounded inwards, so that a value outside it never looks to be within."""
        ends = ((reading.low, math.ceil), (reading.high, math.floor))
        is_wide = reading.low is None or reading.high is None or reading.high - reading.low >= 2
        return [
            self.estimate(end, rounded) if is_wide else self.number(end) for end, rounded in ends if end is not None
        ]

    def when(self, start: datetime) -> str:
        return self.watch.timetable.label(self.watch.timetable.at(start))

    def subject(self, of: str = "") -> str:
        profile, say = self.watch.profile, self.say
        filters = list(profile.filters)
        if self.watch.rule.until_hour:
            del filters[len(self.watch.rule.filters)]
        picked = [say("value_of", dimension=" / ".join(profile.dimensions), value=of[:_LONGEST_VALUE])] if of else []
        scope = say("comma").join([*filters, *picked])
        return say("scoped", metric=self.watch.metric.label, scope=scope) if scope else self.watch.metric.label

    def title(self, form: str = "rule_title") -> str:
        rule, say = self.watch.rule, self.say
        subject = self.subject()
        if rule.until_hour:
            subject = say("by_hour", subject=subject, hour=f"{rule.until_hour:02}:00")
        elif rule.grain != "day" and rule.condition.kind != "change":
            subject = say("by_period", subject=subject, unit=say(f"unit_{rule.grain}"))
        if rule.dimension:
            subject = say("by_dimension", subject=subject, dimension=self.watch.profile.dimensions[0])
        return rule.name or capital(say(form, subject=subject, condition=self._condition()))[:200]

    def understood(self) -> str:
        rule, say = self.watch.rule, self.say
        timing = (
            say("timing_until", hour=f"{rule.until_hour:02}:00") if rule.until_hour else say(f"timing_{rule.grain}")
        )
        each = say("for_each", dimension=self.watch.profile.dimensions[0]) if rule.dimension else ""
        words = {"subject": self.subject(), "condition": self._condition(), "each": each, "timing": timing}
        ripens = any(not feed.is_measured for feed in self.watch.profile.feeds)
        sentences = (say("understood", zone=self.watch.profile.time_zone, **words), say("once_ripe") if ripens else "")
        return say("space").join(filter(None, sentences))

    def headline(self, reading: Reading) -> str:
        condition, say, value = self.watch.rule.condition, self.say, reading.value or 0
        subject = self.subject(reading.of)
        if condition.kind == "threshold":
            return capital(say("statement", subject=subject, condition=self._condition()))
        move = "rise" if value > (reading.expected or 0) else "fall"
        if condition.kind == "change":
            return capital(say(f"headline_{move}", subject=subject, percent=_percent(value, reading.expected or 1)))
        return capital(say(f"headline_unusual_{move}", subject=subject))

    def reading(self, reading: Reading, judge: Judge) -> str:
        say, condition, value = self.say, self.watch.rule.condition, reading.value
        period = self.watch.timetable.at(reading.start)
        if (arrival := judge.supply.arrival(period)).is_absent:
            return self.absence(arrival)
        words = {"subject": self.subject(reading.of), "when": self.when(reading.start)}
        if value is None:
            return capital(say(f"was_{reading.verdict}", **words))
        words["value"] = self.number(value)
        if reading.verdict not in ("ok", "breach"):
            return capital(say("was_unjudged", why=say(f"why_{reading.verdict}"), **words))
        if condition.kind == "threshold":
            text = say(f"was_threshold_{reading.verdict}", test=self._test(), **words)
        elif condition.kind == "change":
            assert reading.expected and reading.baseline_start
            move = "same" if value == reading.expected else "rise" if value > reading.expected else "fall"
            words |= {"baseline": self.number(reading.expected), "then": self.when(reading.baseline_start)}
            text = say(f"was_change_{move}", percent=_percent(value, reading.expected), **words)
        else:
            (low, high), expected = self.band(reading), self.estimate(reading.expected or 0)
            text = say("was_expected", low=low, expected=expected, high=high, **words)
        opinion = judge.opinions.get((period, reading.of))
        has_vanished = reading.of and reading.verdict == "breach" and not value
        more = [
            say("no_rows_at_all") if has_vanished else "",
            say(f"model_{reading.verdict}") if reading.judged_by == "model" else "",
            say("model_says", reason=opinion.reason) if opinion and opinion.reason else "",
        ]
        return say("space").join(filter(None, (capital(text), *more)))

    def ending(self, ending: str, reading: Reading, judge: Judge) -> str:
        return self.say("space").join((self.say(f"ended_{ending}"), self.reading(reading, judge)))

    def absence(self, arrival: Arrival) -> str:
        say, since, until = self.say, arrival.since, arrival.until
        if since is None:
            return capital(say("absent_long", table=arrival.table))
        words = {"table": arrival.table, "rows": f"{arrival.rows:,}", "usual": f"{arrival.usual:,}"}
        if until is None:
            key = "absent_thin" if arrival.rows else "absent_since" if arrival.is_sure else "absent_lull"
            return capital(say(key, when=_moment(since), **words))
        is_days = since.time() == until.time() == time()
        first, last = (
            (since.date(), (until - DAY).date()) if is_days else (f"{t:%Y-%m-%d %H:%M}" for t in (since, until))
        )
        when = str(first) if first == last else say("from_to", start=first, end=last)
        return capital(say("absent_thin" if arrival.rows else "absent_between", when=when, **words))

    def _test(self) -> str:
        condition = self.watch.rule.condition
        exact = f"{(condition.threshold or 0) * (100 if self.watch.metric.format == 'percent' else 1):,.12g}"
        unit = "%" if self.watch.metric.format == "percent" else f" {self.watch.metric.unit or ''}".rstrip()
        return self.say(f"test_{condition.op}", threshold=f"{exact}{unit}")

    def _condition(self) -> str:
        rule, say = self.watch.rule, self.say
        condition = rule.condition
        if condition.kind == "threshold":
            return say("is", test=self._test())
        if condition.kind == "agent_driven":
            return say(f"unusual_{condition.direction}")
        own = f"previous_{rule.grain}"
        is_long = rule.grain == "month" or (rule.grain == "week" and condition.against != "week_ago")
        if condition.against == "previous" or condition.against == f"{rule.grain}_ago":
            against = say(own)
        else:
            against = say(f"{rule.grain if is_long or rule.grain == 'hour' else 'day'}_{condition.against}")
        return say(f"changes_{condition.direction}", percent=f"{condition.percent:,.12g}%", against=against)


def _percent(value: float, baseline: float) -> str:
    return format_number(round(abs((value - baseline) / baseline), 3), "percent")


def _moment(moment: datetime) -> str:
    return str(moment.date()) if moment.time() == time() else f"{moment:%Y-%m-%d %H:%M}"
