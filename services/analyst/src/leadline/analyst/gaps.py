"""Stretches of one period that have no rows at all, where the other period has plenty."""

from dataclasses import dataclass
from itertools import groupby

from leadline.contracts.results import Cell, QueryResult

_PLENTY = 20
_LEAST_SHARE = 0.1
_OF_A_RATIO = 0.25
_HOURS = 3


@dataclass(frozen=True)
class Gap:
    in_baseline: bool
    first: Cell
    last: Cell
    """Hours or days of the period, even where the gap is at their place in the baseline."""
    rows_elsewhere: int
    share: float


def gap_in(arrivals: QueryResult, rate: float | None) -> Gap | None:
    """Where both periods have one, they are closed days that fall differently. It must account for a total's `rate`."""
    gaps = [gap for side in (1, 2) if (gap := _largest(arrivals, side))]
    if len(gaps) != 1:
        return None
    [gap] = gaps
    if rate is None:
        return gap if gap.share >= _OF_A_RATIO else None
    missing = rate / (1 + rate) if gap.in_baseline and rate > 0 else 0 if gap.in_baseline else -rate
    return gap if 0 < missing <= 2 * gap.share else None


def _largest(arrivals: QueryResult, side: int) -> Gap | None:
    # An empty hour counts as zero, and null is a day that the period does not have or the data does not reach.
    rows = [row for row in arrivals.rows if row[side] is not None and row[3 - side] is not None]
    runs = [list(run) for is_empty, run in groupby(rows, key=lambda row: not row[side]) if is_empty]
    total, shortest = (
        sum(int(row[3 - side] or 0) for row in rows),
        _HOURS if arrivals.column_info[0].grain == "hour" else 1,
    )
    busy = [own for run in runs if len(own := [row for row in run if row[3 - side]]) >= shortest]
    missed, run = max(
        ((sum(int(row[3 - side] or 0) for row in run), run) for run in busy), key=lambda item: item[0], default=(0, [])
    )
    is_plenty = missed >= max(_PLENTY, _LEAST_SHARE * total)
    return Gap(side == 2, run[0][0], run[-1][0], missed, missed / total) if is_plenty else None
