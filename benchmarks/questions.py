"""Thousands of different questions about the demo, each with the typed query and the SQL that a model would write."""

import random
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import product
from typing import Any

Rows = dict[str, float]

_JOINED = "JOIN players USING (player_id)"
_METRICS = {
    "revenue": ("revenue", "sum(amount)", f"orders {_JOINED} WHERE status = 'paid' AND", "ordered_at"),
    "paid orders": ("paid_orders", "count(*)", f"orders {_JOINED} WHERE status = 'paid' AND", "ordered_at"),
    "paying players": (
        "payers",
        "count(DISTINCT player_id)",
        f"orders {_JOINED} WHERE status = 'paid' AND",
        "ordered_at",
    ),
    "active players": ("active_players", "count(DISTINCT player_id)", f"logins {_JOINED} WHERE", "logged_in_at"),
    "new players": ("new_players", "count(*)", "players WHERE", "installed_at"),
}
_DIMENSIONS = ("channel", "platform", "country", "server")


@dataclass(frozen=True)
class Question:
    metric: str
    dimension: str
    first: date
    last: date
    needs_model: bool

    @property
    def text(self) -> str:
        plain = f"{self.metric} by {self.dimension} from {self.first} to {self.last}"
        return f"My manager is after {plain}, to put on a slide" if self.needs_model else plain

    @property
    def query(self) -> dict[str, Any]:
        return {
            "metrics": [_METRICS[self.metric][0]],
            "dimensions": [f"players.{self.dimension}"],
            "period": {"start": str(self.first), "end": str(self.last)},
        }

    @property
    def sql(self) -> str:
        _, value, source, time = _METRICS[self.metric]
        within = f"{time} >= '{self.first} 00:00Z' AND {time} < '{self.last + timedelta(days=1)} 00:00Z'"
        return f"SELECT {self.dimension}, {value} AS value FROM {source} {within} GROUP BY 1 ORDER BY 2 DESC"


def questions(today: date, seed: int = 0) -> list[Question]:
    """Shuffled. No two have the same answer's query, so that no cache can help. Every other one needs the model."""
    spans = [
        (today - timedelta(days=ago + days), today - timedelta(days=ago))
        for ago in range(2, 110)
        for days in range(1, 5)
    ]
    every = list(product(_METRICS, _DIMENSIONS, spans))
    random.Random(seed).shuffle(every)
    return [Question(metric, by, *span, needs_model=bool(at % 2)) for at, (metric, by, span) in enumerate(every)]


def as_rows(rows: Any) -> Rows:
    return {str(label): round(float(value), 2) for label, value in rows}
