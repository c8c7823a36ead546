"""Two reasons to believe a cause less than its leaves say: whole segments wobble, and few leaves misjudge noise."""

import math
from dataclasses import replace

import numpy as np

from leadline.analyst.search.choosing import Choice
from leadline.analyst.search.evidence import Evidence
from leadline.analyst.search.noise import FEW_LEAVES, fit_noise
from leadline.analyst.search.shares import Rows

_WOBBLES = np.concatenate([[0], np.geomspace(0.002, 1, 28)]) ** 2
_WELL_MEASURED = 16
"""The information at which a segment's effect is known to within a quarter."""
_SLIGHT_WOBBLE = 0.012
_SPILL = 0.1
"""The part of the whole table's effect by which an incident may move a segment that is no cause of it."""
_USUAL_SQUARE = 1.2
"""The median square of a standard normal is 0.45. Up to this much more may be chance."""


def doubt(evidence: Evidence, choices: list[Choice], rest: Rows) -> list[Choice]:
    """Lowers the odds of choices where need be. `rest` has the leaves that the noise was fitted to."""
    if not choices:
        return []
    # Doubled, since it is measured on few segments, and on the calmer ones.
    measured, least = 2 * _wobble(evidence, rest), _least_wobble(evidence, rest)
    doubted = []
    for choice in choices:
        most = _against_wobble(evidence, choice, max(measured * len(choice.segment), least))
        if len(rest) <= FEW_LEAVES and not np.isin(choice.rows, rest).any():
            most = min(most, _against_wider_noise(evidence, choice, rest))
        doubted.append(replace(choice, log_odds=min(choice.log_odds, most - evidence.cube.cost(choice.segment))))
    return doubted


def _against_wider_noise(evidence: Evidence, choice: Choice, rest: Rows) -> float:
    """A few leaves may agree by luck, so the cause must also beat a noise that is fitted to its leaves and theirs."""
    shares = evidence.shares
    if len(choice.rows) > FEW_LEAVES or shares.one_sided()[rest].mean() > 0.2:
        return math.inf
    alone = evidence.likelihood(choice.rows)
    if len(choice.rows) > 2:
        # Its leaves may agree better than a cause's need to, which counts once their own noise is paid for.
        alone = max(alone, fit_noise(shares.take(choice.rows)).likelihood - 3)
    return (
        evidence.noise.likelihood
        + alone
        - fit_noise(shares.take(np.union1d(rest, choice.rows))).likelihood
        - 1.5 / len(rest)
    )


def _wobble(evidence: Evidence, rest: Rows) -> float:
    """The variance of effects on whole segments that is ordinary here, as when every country has a day of its own."""
    shares = evidence.shares.take(rest)
    pull, information = evidence.noise.pull(shares), evidence.noise.information(shares)
    gaps, errors = [], []
    for d in evidence.cube.dimensions:
        column = evidence.cube.columns[d, rest]
        weight = np.bincount(column, information)
        several = (np.bincount(column) >= 5) & (weight > _WELL_MEASURED)
        if several.sum() >= 3:
            effects = np.bincount(column, pull)[several] / weight[several]
            gaps += (effects - effects.mean()).tolist()
            errors += (1 / weight[several]).tolist()
    if len(gaps) < 8:
        return 0.0
    squares = np.median(np.square(gaps) / (np.array(errors) + _WOBBLES[:, None]), axis=1)
    return float(_WOBBLES[np.argmax(squares < 0.45)]) if squares[0] > _USUAL_SQUARE else 0.0


def _least_wobble(evidence: Evidence, rest: Rows) -> float:
    """A little is always assumed, and more beside a large incident, which spills over. An exact table has none."""
    shares, noise = evidence.shares, evidence.noise
    incident = abs(shares.effect(shares.size) - noise.centre)
    return min((_SLIGHT_WOBBLE + _SPILL * incident) ** 2, float(np.median(noise.variance(shares)[rest])))


def _against_wobble(evidence: Evidence, choice: Choice, wobble: float) -> float:
    shares = evidence.shares.take(choice.rows)
    return (shares.effect(1 / evidence.noise.variance(shares)) - evidence.noise.centre) ** 2 / wobble / 2
