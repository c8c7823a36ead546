"""Finds the few segments that moved otherwise than the rest.

The noise is learnt from the table (`noise`), a scan proposes segments (`segments`), and each is weighed by how much
likelier it makes the table (`evidence`) against its prior odds. The best are taken in turn (`choosing`). Since causes
inflate the noise, it is then fitted again without them, until the answer settles. If a cause turns out to be values
trading places (`trades`), they are merged and the search starts again.
"""

import math

import numpy as np

from leadline.analyst.search.choosing import Choice, choose
from leadline.analyst.search.doubts import doubt
from leadline.analyst.search.evidence import Evidence
from leadline.analyst.search.leaves import Cause, Findings, Leaves
from leadline.analyst.search.noise import FEW_LEAVES, Noise, fit_noise
from leadline.analyst.search.segments import Cube, number
from leadline.analyst.search.shares import Rows, Shares, informative, shares_of
from leadline.analyst.search.trades import Trade, find_renaming, find_trade, merge

_MOST_ROUNDS = 5
_MOST_TRADES = 3


def search(leaves: Leaves) -> Findings:
    """The values must be finite."""
    trades: list[Trade] = []
    if renaming := find_renaming(leaves):
        leaves, trades = merge(leaves, renaming), [renaming]
    while True:
        rows = np.flatnonzero(informative(leaves))
        if not len(rows):
            return Findings([], 0.0, 0.0)
        rows = rows[np.argsort(number(leaves.codes[rows]))]
        cube, shares = Cube(leaves.codes[rows]), shares_of(leaves, rows)
        choices, noise = _settle(cube, shares)
        if leaves.actual_denominator is not None or len(trades) == _MOST_TRADES:
            break
        if not (trade := find_trade(cube, shares, noise, [choice.segment for choice in choices])):
            break
        leaves, trades = merge(leaves, trade), [*trades, trade]
    merged = {(trade.dimension, trade.codes[0]) for trade in trades}
    choices = [choice for choice in choices if merged.isdisjoint(choice.segment)]
    choices.sort(key=lambda choice: (-round(_confidence(choice), 3), -choice.log_odds))
    causes = [Cause(dict(choice.segment), _confidence(choice)) for choice in choices]
    return Findings(causes, *_common_move(shares.take(_outside(cube, choices)), noise))


def _settle(cube: Cube, shares: Shares) -> tuple[list[Choice], Noise]:
    if not cube.dimensions:
        return [], fit_noise(shares)
    causes: list[Choice] = []
    aside: list[Choice] = []
    seen = [set()]
    for _ in range(_MOST_ROUNDS):
        rest = _outside(cube, aside)
        ordinary = shares.take(rest)
        noise = fit_noise(ordinary)
        evidence = Evidence(cube, shares, noise)
        candidates = cube.scan(rest, evidence.surprise(ordinary), noise.information(ordinary))
        choices = choose(evidence, [choice.segment for choice in aside] + candidates)
        causes = [choice for choice in doubt(evidence, choices, rest) if choice.log_odds > 0]
        # A cause can inflate the noise enough to hide in it, so failing any, the best candidate gets a trial.
        aside = causes or [choice for choice in choices[:1] if choice.log_odds > -2 or len(rest) <= FEW_LEAVES]
        if (segments := {choice.segment for choice in aside}) in seen or not len(_outside(cube, aside)):
            break
        seen.append(segments)
    return causes, noise if causes or len(rest) == cube.size else fit_noise(shares)


def _outside(cube: Cube, choices: list[Choice]) -> Rows:
    free = np.ones(cube.size, dtype=bool)
    for choice in choices:
        free[choice.rows] = False
    return np.flatnonzero(free)


def _confidence(choice: Choice) -> float:
    """That the segment moved, and that this is the right description of it."""
    return 1 / (1 + math.exp(-choice.log_odds) + choice.rivalry)


def _common_move(shares: Shares, noise: Noise) -> tuple[float, float]:
    """The relative change of the total, and the chance that it is more than noise. For a ratio, at today's mix."""
    expected = shares.expected * np.exp(shares.exposure)
    change, base = (shares.actual - expected).sum(), abs(expected.sum())
    if base <= 1e-12 * np.abs(expected).sum():
        return 0.0, 0.0
    modelled = noise.variance(shares) * (np.abs(shares.actual) + np.abs(shares.expected)) ** 2 * np.exp(shares.exposure)
    observed = (shares.actual - expected * shares.actual.sum() / expected.sum()) ** 2
    square = change**2 / max(modelled.sum(), observed.sum())
    return float(change / base), float(1 / (1 + math.exp(min(50, 3 - square / 2)))) if square > 1e-9 else 0.0
