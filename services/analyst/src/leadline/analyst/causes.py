"""Which of the segments that the search found really account for the move."""

import asyncio
from dataclasses import dataclass

from leadline.analyst.cube import Cube, Mask
from leadline.analyst.evidence import Evidence
from leadline.analyst.segments import Segments, Where, number
from leadline.analyst.usual import Usual
from leadline.contracts.analysis import Cause

_MOST = 5
_NOTICEABLE = 0.02
"""Of the baseline."""
_A_PART, _A_GOOD_PART = 0.1, 0.25
"""Of the change: for each cause, and for all together."""
_LIKELY = 0.5
"""Enough to be looked at, since each is then tested against its own history."""


@dataclass(frozen=True)
class Suspect:
    where: Where
    cause: Cause
    usual: Usual
    mask: Mask


async def causes_of(
    cube: Cube, segments: Segments, evidence: Evidence, overall: Usual
) -> tuple[list[Suspect], list[Suspect]]:
    """The causes, and the segments that stand out without accounting for the move."""
    columns = cube.varied
    # Values that only take each other's place, as an app's versions do, would hide all else. They are left out.
    while True:
        found = await asyncio.to_thread(cube.search, columns, overall)
        sure = [
            (where, sureness) for where, sureness in found if sureness >= _LIKELY and not segments.is_of_others(where)
        ]
        suspects = await asyncio.gather(*(_examined(*item, cube, segments, evidence) for item in sure[: 2 * _MOST]))
        rolling = {at for one in suspects if len(one.where) == 1 and _trades_places(one, overall) for at in one.where}
        if not rolling:
            break
        columns = [at for at in columns if at not in rolling]
    whole = cube.contribution({}, cube.whole)
    change, least = abs(whole.contribution or 0), _NOTICEABLE * abs(whole.baseline or 0)
    odd = [
        one
        for one in suspects
        if one.usual.is_unusual and not _trades_places(one, overall) and _weight(one, cube) >= least
    ]
    causes = [one for one in odd if _accounts_for(one, odd, overall) and _weight(one, cube) >= _A_PART * change][:_MOST]
    if sum(_weight(one, cube) for one in causes) < _A_GOOD_PART * change:
        return [], odd[:_MOST]
    kept, rest = [], cube.everything
    for suspect in causes:
        # Where two overlap, the likelier has the leaves that they share.
        own = cube.contribution(suspect.where, cube.totals(suspect.mask & rest))
        parts = own.model_dump(include={"contribution", "share", "rate_effect", "mix_effect"})
        kept.append(Suspect(suspect.where, suspect.cause.model_copy(update=parts), suspect.usual, suspect.mask & rest))
        rest = rest & ~suspect.mask
    return kept, []


def _weight(suspect: Suspect, cube: Cube) -> float:
    """How much it moved the whole by not moving like the rest."""
    own, rest = cube.totals(suspect.mask), cube.totals(~suspect.mask)
    if own.is_ratio or not rest.sides[1]:
        return abs(suspect.cause.contribution or 0)
    return float(abs(own.sides[0] - own.sides[1] * rest.sides[0] / rest.sides[1]))


async def _examined(where: Where, confidence: float, cube: Cube, segments: Segments, evidence: Evidence) -> Suspect:
    """Its values are those of its own query, in which a thing that several leaves share counts once."""
    mask = cube.mask(where)
    row, usual = await evidence.usual(segments.filters(where), cube, mask)
    own = dict(cube.contribution(where, cube.totals(mask))) | {"current": number(row[0]), "baseline": number(row[1])}
    own["label"] = segments.label(where)
    return Suspect(where, Cause(**own, confidence=confidence), usual, mask)


def _trades_places(suspect: Suspect, overall: Usual) -> bool:
    """Whether it is a passing value, and the others made up for most of its move."""
    share = suspect.cause.share or 0
    is_passing = suspect.usual.comes_and_goes or suspect.cause.kind != "value"
    return is_passing and (not 0 < share < 2 or not overall.is_unusual)


def _accounts_for(suspect: Suspect, suspects: list[Suspect], overall: Usual) -> bool:
    """Not if it goes against the whole, or is offset by another value in an ordinary move."""
    part = suspect.cause.contribution or 0
    if suspect.usual.excess * overall.excess <= 0:
        return False
    rivals = (other.cause.contribution or 0 for other in suspects if other.where.keys() & suspect.where.keys())
    return overall.is_unusual or sum(abs(other) for other in rivals if other * part < 0) < abs(part) / 2
