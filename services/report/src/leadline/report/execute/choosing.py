"""Which of the moves that earlier steps found are worth asking the analyst about."""

from dataclasses import dataclass
from decimal import Decimal

from leadline.contracts.outlines import Frame
from leadline.contracts.query import DateRange, Query
from leadline.report.execute.outcomes import Outcome
from leadline.report.insights.moves import Move, moves_in
from leadline.report.insights.series import Episode

SIZEABLE = Decimal("0.03")
_MOST_EPISODES = 3
_MOST_MOVES = 3


@dataclass(frozen=True)
class Puzzle:
    query: Query
    period: DateRange
    baseline: DateRange
    project_id: str | None = None
    nearer: DateRange | None = None
    """Another baseline. Much else changes in a week, such as everybody's version, and that can hide a cause."""


def weight(move: Move, place: int) -> Decimal:
    """A plan's earlier metrics matter more, and the small ones at its end swing most."""
    return min(move.size, Decimal(1)) / (1 + place)


def puzzles_in(outcomes: list[Outcome], frame: Frame) -> list[Puzzle]:
    whole = (each for each in episodes_in(outcomes, frame) if not each.series.is_one_currency)
    episodes = [(each, like) for each in whole if (like := each.ordinary_days())]
    puzzles = [
        *(
            Puzzle(each.series.query, each.days, like, nearer=each.ordinary_days(same_weekdays=False))
            for each, like in episodes
        ),
        *_moves(outcomes, frame),
    ]
    return list({(each.query.metrics[0], each.period, each.project_id): each for each in puzzles}.values())


def episodes_in(outcomes: list[Outcome], frame: Frame) -> list[Episode]:
    """One incident shows in several series. It is taken from the first metric, where it is largest."""
    every = [series for outcome in outcomes for series in outcome.series]
    metrics = list(dict.fromkeys(series.query.metrics[0] for series in every))
    found: list[Episode] = []
    for days in (frame.period, frame.baseline):
        episodes = (episode for series in every for episode in series.episodes(days))
        for episode in sorted(episodes, key=lambda each: (metrics.index(each.series.query.metrics[0]), -each.missed)):
            found += [] if any(map(episode.overlaps, found)) else [episode]
    return found[:_MOST_EPISODES]


def _moves(outcomes: list[Outcome], frame: Frame) -> list[Puzzle]:
    found = []
    for place, figure in enumerate(figure for outcome in outcomes for figure in outcome.figures):
        result = figure.result
        for move in moves_in(result, frame):
            project = str(move.labels[0]) if result.columns[0] == "project" and move.labels else None
            is_whole = len(move.labels) == bool(project)
            if is_whole and move.size >= SIZEABLE and result.query and frame.period and frame.baseline:
                found.append((weight(move, place), Puzzle(result.query, frame.period, frame.baseline, project)))
    return [puzzle for _, puzzle in sorted(found, key=lambda item: item[0], reverse=True)[:_MOST_MOVES]]
