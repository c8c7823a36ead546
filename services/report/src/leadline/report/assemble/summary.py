"""The summary, with what matters most first, and the actions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from leadline.contracts.query import DateRange
from leadline.contracts.reports import Point
from leadline.report.assemble.causes import repeats
from leadline.report.assemble.telling import Teller
from leadline.report.execute.choosing import SIZEABLE, episodes_in, weight
from leadline.report.execute.outcomes import Explained, Outcome
from leadline.report.insights.moves import days_compared, late_for
from leadline.report.insights.rules import Figure
from leadline.report.insights.series import Episode
from leadline.report.wording import capitalised, percent

_MOST_MOVES = 3
_SHORT = 31
"""In days. Any longer period has its holidays."""


@dataclass(frozen=True)
class Summary:
    figures: list[Figure]
    outcomes: list[Outcome]
    teller: Teller
    _told: list[Explained] = field(default_factory=list)

    def points(self) -> list[Point]:
        own = [episode for episode in self.episodes if episode.worst.is_within(self.teller.frame.period)]
        earlier = [episode for episode in self.episodes if episode not in own]
        # With nothing in the period itself, a move may be only the end of an incident, and is told after it.
        first, last = ([], earlier) if own else (earlier[:1], earlier[1:])
        return [
            *self._late(),
            *map(self._episode, own),
            *map(self._in_the_baseline, first),
            *self._moves({episode.series.query.metrics[0] for episode in own}),
            *map(self._in_the_baseline, last),
            *self._steady(),
            *self._cut_short(),
            *self._holidays(),
        ]

    def actions(self) -> Iterator[Point]:
        teller, say, frame = self.teller, self.teller.say, self.teller.frame
        if frame.late:
            yield Point(
                text=say("act_on_late", rows=say.join(late.rows for late in frame.late)),
                detail=say("or_closed"),
                tone="warning",
            )
        earlier = [episode.days for episode in self.episodes if not episode.worst.is_within(frame.period)]
        past = [each for each in self._explained if each.period in earlier]
        own = [each for each in self._explained if each.causes and each not in past]
        own = [each for each in own if each.period != frame.period or not repeats(each, past)]
        for each in (each for at, each in enumerate(own) if not repeats(each, own[:at])):
            segment = (
                say("of_group", metric=each.causes[0].label, group=each.project_id)
                if each.project_id
                else each.causes[0].label
            )
            text = say("act_on_cause", segment=segment, days=teller.days(each.period, with_year=False))
            yield Point(text=text, detail=say("it_moved", metric=each.label))
        for each in [each for each in past if each.causes and not repeats(each, own)][:1]:
            yield Point(
                text=say("act_on_past", segment=each.causes[0].label, days=teller.days(each.period, with_year=False))
            )
        broad = (each for each in self.episodes if each.worst.is_within(frame.period) and not each.series.segment)
        for episode in [each for each in broad if each.share_of(frame.period) >= SIZEABLE and not own][:1]:
            days = teller.days(episode.days, with_year=False)
            yield Point(text=say("act_on_episode", metric=episode.series.column.label, days=days))
        for advice, figures in teller.rules.advice(self.figures, say.language):
            yield Point(text=advice, detail=say("space").join(teller.moved(each.move) for each in figures))

    @cached_property
    def _explained(self) -> list[Explained]:
        return [each for outcome in self.outcomes for each in outcome.explained]

    @cached_property
    def episodes(self) -> list[Episode]:
        """Not those that the analyst finds ordinary."""
        found = episodes_in(self.outcomes, self.teller.frame)
        return [each for each in found if not ((explained := self._of_episode(each)) and explained.is_usual)]

    def _explanation(self, metric: str, days: DateRange | None, project: object = None) -> Explained | None:
        return next((e for e in self._explained if (e.metric, e.period, e.project_id) == (metric, days, project)), None)

    def _of_episode(self, episode: Episode) -> Explained | None:
        return self._explanation(episode.series.query.metrics[0], episode.days)

    def _late(self) -> Iterator[Point]:
        say, late = self.teller.say, self.teller.frame.late
        for since, until in dict.fromkeys(
            sorted(((each.since, each.until) for each in late), key=lambda days: days[0])
        ):
            rows = say.join(each.rows for each in late if (each.since, each.until) == (since, until))
            text = say(
                "hole" if until else "late", rows=rows, day=self.teller.days(DateRange(start=since, end=until or since))
            )
            yield Point(text=text, detail=say("late_detail"), tone="warning")

    def _cut_short(self) -> Iterator[Point]:
        teller, labels = self.teller, dict[tuple[DateRange, DateRange], list[str]]()
        results = [figure.result for outcome in self.outcomes for figure in outcome.figures]
        for result in (each for each in results if not late_for(each, teller.frame)):
            if days := days_compared(result, teller.frame):
                labels.setdefault(days, []).append(result.understood.metrics[0].label)
        for (own, before), names in labels.items():
            text = teller.say("compared_days", period=teller.days(own), baseline=teller.days(before))
            yield Point(text=text, detail=capitalised(teller.say.join(names)) if len(names) < len(results) else "")

    def _holidays(self) -> Iterator[Point]:
        teller, frame = self.teller, self.teller.frame
        for key, days in (("has_holidays", frame.period), ("had_holidays", frame.baseline)):
            if days and days.start and days.end and (days.end - days.start).days < _SHORT:
                titles = [each.title for each in frame.holidays if each.start <= days.end and days.start <= each.end]
                yield from [Point(text=teller.say(key, titles=teller.say.join(titles[:5])))] if titles else []

    def _episode(self, episode: Episode) -> Point:
        teller, series, explained = self.teller, episode.series, self._of_episode(episode)
        detail = self._why(explained)
        if explained and detail == explained.root_cause:
            detail = teller.say("set_against", days=teller.days(explained.baseline, with_year=False), finding=detail)
        tone = teller.rules.tone(series.query.metrics[0], series.column.label, not episode.is_low)
        return Point(text=teller.unusual(episode), detail=detail, tone=tone)

    def _in_the_baseline(self, episode: Episode) -> Point:
        point = self._episode(episode)
        return Point(text=self.teller.say("in_the_baseline", finding=point.text), detail=point.detail, tone="warning")

    def _moves(self, with_episodes: set[str]) -> Iterator[Point]:
        """The first figure, and those that moved most, unless that is usual for them."""
        teller, known = self.teller, [(at, each) for at, each in enumerate(self.figures) if each.move.value is not None]
        is_compared = any(each.move.change is not None for each in self.figures)
        ranked = sorted(known, key=lambda item: weight(item[1].move, item[0]), reverse=True)
        chosen = [item for item in ranked if not is_compared or item[1].move.size >= SIZEABLE][:_MOST_MOVES]
        usual = []
        for at, figure in chosen + [item for item in known[:1] if item not in chosen]:
            move, change = figure.move, teller.change(figure.name, figure.move)
            explained = self._explanation(figure.name, teller.frame.period, next(iter(move.labels), None))
            is_usual = bool(explained and explained.is_usual)
            if is_usual and change and at != known[0][0]:
                usual.append(teller.say("of_group", metric=teller.name(move), group=change.shown))
            elif is_usual and change and figure.name in with_episodes:
                yield Point(text=teller.moved(move), detail=teller.say("includes_episode"), tone=change.tone)
            else:
                tone = change.tone if change and not is_usual and move.size >= SIZEABLE else "neutral"
                detail = teller.say("space").join(filter(None, (self._why(explained), teller.by_the_day(move))))
                yield Point(text=teller.moved(move), detail=detail, tone=tone)
        if usual:
            yield Point(text=teller.say("are_usual", metrics=capitalised(teller.say.join(usual))))

    def _steady(self) -> Iterator[Point]:
        moves = (each.move for each in self.figures[1:])
        if steady := [
            move.column.label for move in moves if move.rate is not None and move.size < SIZEABLE and not move.labels
        ]:
            say = self.teller.say
            yield Point(text=say("steady", metrics=capitalised(say.join(steady)), size=percent(SIZEABLE, places=0)))

    def _why(self, explained: Explained | None) -> str:
        say = self.teller.say
        if explained is None or explained in self._told:
            return ""
        alike = [each for each in self._told if repeats(explained, [each])]
        self._told.append(explained)
        if alike:
            key = "same_cause" if alike[0].is_up == explained.is_up else "rebound"
            return say(key, segment=explained.causes[0].label) if explained.causes else ""
        if explained.verdict in ("spread_evenly", "unexplained"):
            return say("is_even")
        return say("is_usual") if explained.is_usual else explained.root_cause
