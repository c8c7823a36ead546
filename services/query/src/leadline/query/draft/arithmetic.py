"""How a table's numbers are made from one another: running balances, and ratios."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from leadline.query.draft.sketch import Profile

_MOST_COLUMNS = 12
_NEARLY_ALL = 0.9


class Ledger(NamedTuple):
    series: list[Profile]
    rises_by: Profile | None
    falls_by: Profile | None


class Ratio(NamedTuple):
    top: Profile
    bottom: Profile
    scale: int


def find_ledger(balance: Profile, time: Profile, numbers: list[Profile], labels: list[Profile]) -> Ledger | None:
    """The columns by which each row moves the balance, and the account that it belongs to, if there are several."""
    sides = [None, *(p for p in numbers if p is not balance)][:_MOST_COLUMNS]
    accounts = [p for p in labels if len(p.distinct) < len(p.present)][:_MOST_COLUMNS]
    for series in ([], *([account] for account in accounts)):
        rows: dict[object, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for at, moment in enumerate(time.sample):
            if moment and balance.amounts[at] is not None:
                rows[series[0].sample[at] if series else None][moment].append(at)
        # The rows of each time, after those of the time before.
        steps = [step for own in rows.values() for step in itertools.pairwise([[], *(own[t] for t in sorted(own))])]
        for rises_by, falls_by in itertools.permutations(sides, 2):
            if _is_chained(balance, ledger := Ledger(series, rises_by, falls_by), steps):
                return ledger
    return None


def _is_chained(balance: Profile, ledger: Ledger, steps: list[tuple[list[int], list[int]]]) -> bool:
    def amount(profile: Profile | None, at: int) -> Decimal:
        return (profile and profile.amounts[at]) or Decimal(0)

    links = breaks = 0
    for before, rows in steps:
        moves = [amount(ledger.rises_by, at) - amount(ledger.falls_by, at) for at in rows]
        closings = [amount(balance, at) for at in rows]
        loose = Counter(end - move for end, move in zip(closings, moves, strict=True)) - Counter(closings)
        is_continued = not before or any(amount(balance, at) in loose for at in before)
        broken = max(loose.total() - is_continued, 0)
        breaks += broken
        links += sum(map(bool, moves)) - broken - (not before)
        if breaks > 3 + links:
            return False
    return links >= 2 and links >= _NEARLY_ALL * (links + breaks)


def find_ratio(ratio: Profile, totals: list[Profile]) -> Ratio | None:
    """The two columns whose quotient it is on every row, but for rounding."""
    if len(ratio.numbers) < 2:
        return None
    rounding = Decimal(1).scaleb(min(int(number.as_tuple().exponent) for number in ratio.numbers))
    rounding = min(max(rounding, Decimal("1e-6")), max(map(abs, ratio.numbers)) / 20)

    def errors(top: Profile, bottom: Profile, scale: int) -> Iterator[Decimal]:
        rows = zip(ratio.amounts, top.amounts, bottom.amounts, strict=True)
        return (abs(scale * (a or 0) / b - value) for value, a, b in rows if value is not None and b)

    for (top, bottom), scale in itertools.product(itertools.permutations(totals, 2), (1, 100, 1000)):
        if all(error <= rounding for error in errors(top, bottom, scale)) and len([*errors(top, bottom, scale)]) > 1:
            return Ratio(top, bottom, scale)
    return None
