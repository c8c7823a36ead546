"""The summary, with what matters most first, and the actions."""

from collections.abc import Iterator
from dataclasses import dataclass

from leadline.contracts.query import DateRange
from leadline.contracts.reports import Point
from leadline.report.assemble.causes import same_cause
from leadline.report.assemble.telling import Teller
from leadline.report.execute.choosing import SIZEABLE, episodes_in, weight
from leadline.report.execute.outcomes import Explained, Outcome
from leadline.report.insights.rules import Figure
from leadline.report.wording import capitalised, percent

_MOST_MOVES = 3


@dataclass(frozen=True)
class Summary:
    figures: list[Figure]
    outcomes: list[Outcome]
    teller: Teller

    def points(self) -> list[Point]:
        told: list[Explained] = []
        frame = self.teller.frame
        return [
            *self._late(),
            *self._episodes(frame.period, told),
            *self._moves(told),
            *self._episodes(frame.baseline, told),
            *self._steady(),
        ]

    def actions(self) -> list[Point]:
        say, frame = self.teller.say, self.teller.frame
        actions = (
            [Point(text=say("act_on_late", rows=say.join(late.rows for late in frame.late)), tone="warning")]
            if frame.late
            else []
        )
        own = [
            each
            for each in self._explained
            if each.causes
            and each.period.start
            and frame.period
            and each.period.start >= (frame.period.start or each.period.start)
        ]
        for at, each in enumerate(own):
            if not any(same_cause(each, other) for other in own[:at]):
                tone = self.teller.rules.tone(each.metric, each.label, each.is_up)
                segment = (
                    say("of_group", metric=each.causes[0].label, group=each.project_id)
                    if each.project_id
                    else each.causes[0].label
                )
                text = say("act_on_cause", segment=segment, days=self.teller.days(each.period, with_year=False))
                actions.append(Point(text=text, detail=say("it_moved", metric=each.label), tone=tone))
        for advice, figures in self.teller.rules.advice(self.figures, say.language):
            actions.append(
                Point(text=advice, detail=say("space").join(self.teller.moved(each.move) for each in figures))
            )
        return actions

    @property
    def _explained(self) -> list[Explained]:
        return [each for outcome in self.outcomes for each in outcome.explained]

    def _late(self) -> Iterator[Point]:
        say, late = self.teller.say, self.teller.frame.late
        for since in sorted({each.since for each in late}):
            rows = say.join(each.rows for each in late if each.since == since)
            text = say("late", rows=rows, day=self.teller.days(DateRange(start=since, end=since)))
            yield Point(text=text, detail=say("late_detail"), tone="warning")

    def _episodes(self, days: DateRange | None, told: list[Explained]) -> Iterator[Point]:
        """Not those that the analyst finds ordinary."""
        teller, say = self.teller, self.teller.say
        for puzzle in episodes_in(self.outcomes, teller.frame):
            [metric], episode = puzzle.query.metrics, puzzle.episode
            trend = next(each for each in self.outcomes if each.result and each.result.query is puzzle.query)
            explained = next((e for e in self._explained if (e.metric, e.period) == (metric, puzzle.period)), None)
            if not (episode and trend.series and trend.result and episode.worst.is_within(days)) or (
                explained and explained.is_usual
            ):
                continue
            column = trend.result.column_info[1]
            text, detail = teller.unusual(episode, column, trend.series.grain), self._why(explained, told)
            if explained and detail == explained.root_cause:
                detail = say("set_against", days=teller.days(explained.baseline, with_year=False), finding=detail)
            if days is teller.frame.period:
                yield Point(text=text, detail=detail, tone=teller.rules.tone(metric, column.label, not episode.is_low))
            else:
                yield Point(text=say("in_the_baseline", finding=text), detail=detail, tone="warning")

    def _moves(self, told: list[Explained]) -> Iterator[Point]:
        """The first figure, and those that moved most."""
        known = [(at, figure) for at, figure in enumerate(self.figures) if figure.move.value is not None]
        ranked = sorted(known, key=lambda item: weight(item[1].move, item[0]), reverse=True)
        compared = any(figure.move.change is not None for figure in self.figures)
        chosen = [item for item in ranked if not compared or item[1].move.size >= SIZEABLE][:_MOST_MOVES]
        for _, figure in chosen + [item for item in known[:1] if item not in chosen]:
            move, change = figure.move, self.teller.change(figure.name, figure.move)
            project = move.labels[0] if move.labels else None
            about = (figure.name, project, self.teller.frame.period)
            explained = next(
                (each for each in self._explained if (each.metric, each.project_id, each.period) == about), None
            )
            is_plain = not change or (explained and explained.is_usual) or move.size < SIZEABLE
            yield Point(
                text=self.teller.moved(move),
                detail=self._why(explained, told),
                tone="neutral" if is_plain or not change else change.tone,
            )

    def _steady(self) -> Iterator[Point]:
        steady = [
            f.move
            for f in self.figures[1:]
            if f.move.rate is not None and abs(f.move.rate) < SIZEABLE and not f.move.labels
        ]
        if steady:
            metrics = capitalised(self.teller.say.join(move.column.label for move in steady))
            yield Point(text=self.teller.say("steady", metrics=metrics, size=percent(SIZEABLE, places=0)))

    def _why(self, explained: Explained | None, told: list[Explained]) -> str:
        if explained is None or explained in told:
            return ""
        is_known = any(same_cause(explained, other) for other in told)
        told.append(explained)
        if is_known:
            return self.teller.say("same_cause", segment=explained.causes[0].label)
        return self.teller.say("is_usual") if explained.is_usual else explained.root_cause
