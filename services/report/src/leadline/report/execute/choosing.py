"""Which of the moves that earlier steps found are worth asking the analyst about."""

from dataclasses import dataclass
from decimal import Decimal

from leadline.contracts.outlines import Frame
from leadline.contracts.query import DateRange, Query
from leadline.report.execute.outcomes import Outcome
from leadline.report.insights.moves import Move, moves_in
from leadline.report.insights.series import Episode

SIZEABLE = Decimal("0.03")
_MOST_EPISODES = 2
_MOST_MOVES = 3


@dataclass(frozen=True)
class Puzzle:
    query: Query
    period: DateRange
    baseline: DateRange
    episode: Episode | None = None
    project_id: str | None = None


def weight(move: Move, place: int) -> Decimal:
    """A plan's earlier metrics matter more, and the small ones at its end swing most."""
    return min(move.size, Decimal(1)) / (1 + place)


def puzzles_in(outcomes: list[Outcome], frame: Frame) -> list[Puzzle]:
    episodes = episodes_in(outcomes, frame)
    told = [(each.query.metrics, each.period, each.baseline) for each in episodes]
    return episodes + [p for p in _moves(outcomes, frame) if (p.query.metrics, p.period, p.baseline) not in told]


def episodes_in(outcomes: list[Outcome], frame: Frame) -> list[Puzzle]:
    """One incident shows in several metrics, and is asked about in the first. Those of the period come first."""
    found: list[tuple[bool, float, Puzzle]] = []
    for days in (frame.period, frame.baseline):
        for place, outcome in enumerate(outcomes):
            series, query = outcome.series, outcome.result and outcome.result.query
            for episode in series.episodes(days) if series else ():
                is_new = not any(other.episode and episode.overlaps(other.episode) for *_, other in found)
                if is_new and series and query and (like := series.like(episode)):
                    found.append(
                        (days is frame.period, episode.size / (1 + place), Puzzle(query, episode.days, like, episode))
                    )
    return [puzzle for *_, puzzle in sorted(found, key=lambda item: item[:2], reverse=True)[:_MOST_EPISODES]]


def _moves(outcomes: list[Outcome], frame: Frame) -> list[Puzzle]:
    found = []
    for place, figure in enumerate(figure for outcome in outcomes for figure in outcome.figures):
        result = figure.result
        for move in moves_in(result, frame):
            project = str(move.labels[0]) if result.columns[0] == "project" and move.labels else None
            is_whole = len(move.labels) == bool(project)
            if is_whole and move.size >= SIZEABLE and result.query and frame.period and frame.baseline:
                found.append((weight(move, place), Puzzle(result.query, frame.period, frame.baseline, None, project)))
    return [puzzle for _, puzzle in sorted(found, key=lambda item: item[0], reverse=True)[:_MOST_MOVES]]
