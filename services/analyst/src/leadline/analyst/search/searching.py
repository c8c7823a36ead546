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
_MOST_TRIALS = 3
_MOST_TRADES = 3


def search(leaves: Leaves, guess_trades: bool = True) -> Findings:
    """The values must be finite. A caller who has history can tell values that trade places better than a guess."""
    trades: list[Trade] = []
    if renaming := find_renaming(leaves):
        leaves, trades = merge(leaves, renaming), [renaming]
    while True:
        rows = np.flatnonzero(informative(leaves))
        if not len(rows):
            return Findings([], 0.0, 0.0)
        rows = rows[np.argsort(number(leaves.codes[rows]))]
        shares = shares_of(leaves, rows)
        cube = Cube(leaves.codes[rows], shares.size)
        choices, noise = _explain(cube, shares)
        if leaves.actual_denominator is not None or len(trades) == _MOST_TRADES or not guess_trades:
            break
        if not (trade := find_trade(cube, shares, noise, [choice.segment for choice in choices])):
            break
        leaves, trades = merge(leaves, trade), [*trades, trade]
    merged = {(trade.dimension, trade.codes[0]) for trade in trades}
    choices = [choice for choice in choices if merged.isdisjoint(choice.segment)]
    choices.sort(key=lambda choice: (-round(_confidence(choice), 3), -choice.log_odds))
    causes = [Cause(dict(choice.segment), _confidence(choice)) for choice in choices]
    return Findings(causes, *_common_move(shares.take(_outside(cube, choices)), noise))


def _explain(cube: Cube, shares: Shares) -> tuple[list[Choice], Noise]:
    if not cube.dimensions:
        return [], fit_noise(shares)
    causes, noise = _settle(cube, shares, np.arange(cube.size))
    if not causes and cube.size <= FEW_LEAVES:
        # Causes may fill half of a small table, so it gets a second start from the noise of its calmer leaves.
        deviance = shares.deviance(0).round(12)
        calm = np.flatnonzero(deviance <= np.quantile(deviance, 0.45, method="lower"))
        if (second := _settle(cube, shares, calm))[0]:
            return second
    return causes, noise


def _settle(cube: Cube, shares: Shares, rest: Rows) -> tuple[list[Choice], Noise]:
    """Fits the noise to `rest`, then to whatever the causes leave, until that repeats."""
    aside: list[Choice] = []
    fitted: dict[bytes, Noise] = {}
    while len(rest) and rest.tobytes() not in fitted and len(fitted) < _MOST_ROUNDS:
        noise = fitted[rest.tobytes()] = fit_noise(shares.take(rest))
        evidence = Evidence(cube, shares, noise)
        scanned = _outside(cube, aside)
        unexplained = shares.take(scanned)
        candidates = cube.scan(scanned, evidence.surprise(unexplained), noise.information(unexplained))
        choices = choose(evidence, [choice.segment for choice in aside] + candidates)
        causes = [choice for choice in doubt(evidence, choices, rest) if choice.log_odds > 0]
        # Causes can inflate the noise enough to hide in it, so failing any, the best candidates get a trial.
        hopeful = [choice for choice in choices[:_MOST_TRIALS] if choice.log_odds > -2]
        aside = causes or hopeful or choices[: len(rest) <= FEW_LEAVES]
        rest = _outside(cube, aside)
    return causes, noise if causes else next(iter(fitted.values()))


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
    if not shares.counted:  # Without events, a leaf that vanished cannot be put down to their being few.
        modelled /= math.cosh(shares.effect(shares.size) / 2) ** 2
    observed = (shares.actual - expected * shares.actual.sum() / expected.sum()) ** 2
    square = change**2 / max(modelled.sum(), observed.sum())
    if shares.counted:  # Lumpy amounts can hide a move that their events show.
        still = shares.predicted(0)
        lean = (shares.size * (shares.share - still)).sum()
        if lean * change > 0:
            square = max(square, lean**2 / (shares.size**2 * noise.variance(shares) * still * (1 - still)).sum())
    return float(change / base), float(1 / (1 + math.exp(min(50, 3 - square / 2)))) if square > 1e-9 else 0.0
