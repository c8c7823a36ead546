"""Stretches of one period that have no rows at all, where the other period has plenty."""

from dataclasses import dataclass
from itertools import groupby

from leadline.contracts.results import Cell, QueryResult

_PLENTY = 20
_LEAST_SHARE = 0.05


@dataclass(frozen=True)
class Gap:
    in_baseline: bool
    first: Cell
    last: Cell
    """Hours or days of the period, even where the gap is at their place in the baseline."""
    rows_elsewhere: int


def gap_in(arrivals: QueryResult) -> Gap | None:
    """Where both periods have such stretches, they are closed days that fall differently."""
    gaps = [gap for side in (1, 2) if (gap := _largest(arrivals, side))]
    return gaps[0] if len(gaps) == 1 else None


def _largest(arrivals: QueryResult, side: int) -> Gap | None:
    # An empty hour counts as zero, and null is a day that the period does not have or the data does not reach.
    rows = [row for row in arrivals.rows if row[side] is not None and row[3 - side] is not None]
    runs = [list(run) for is_empty, run in groupby(rows, key=lambda row: not row[side]) if is_empty]
    gaps = [Gap(side == 2, run[0][0], run[-1][0], sum(int(row[3 - side] or 0) for row in run)) for run in runs]
    least = max(_PLENTY, _LEAST_SHARE * sum(int(row[3 - side] or 0) for row in rows))
    return max((gap for gap in gaps if gap.rows_elsewhere >= least), key=lambda gap: gap.rows_elsewhere, default=None)
