"""Which of the segments that the search found really account for the move."""

import asyncio
from dataclasses import dataclass

from leadline.analyst.cube import Cube, Mask
from leadline.analyst.evidence import Evidence
from leadline.analyst.segments import Segments, Where, number
from leadline.analyst.usual import Usual
from leadline.contracts.analysis import Cause

_MOST = 5
_LIKELY = 0.5
"""Enough to be looked at, since each is then tested against its own history."""


@dataclass(frozen=True)
class Suspect:
    where: Where
    cause: Cause
    usual: Usual
    mask: Mask


async def causes_of(cube: Cube, segments: Segments, evidence: Evidence, overall: Usual) -> list[Suspect]:
    """Values that only take each other's place, as an app's versions do, would hide all else. They are left out."""
    columns = cube.varied
    while True:
        found = await asyncio.to_thread(cube.search, columns)
        sure = [
            (where, sureness) for where, sureness in found if sureness >= _LIKELY and not segments.is_of_others(where)
        ]
        suspects = await asyncio.gather(*(_examined(*item, cube, segments, evidence) for item in sure[: 2 * _MOST]))
        rolling = {at for one in suspects if len(one.where) == 1 and _trades_places(one, overall) for at in one.where}
        if not rolling:
            break
        columns = [at for at in columns if at not in rolling]
    kept, rest = [], cube.everything
    for suspect in [suspect for suspect in suspects if _accounts_for(suspect, suspects, overall)][:_MOST]:
        # Where two overlap, the likelier has the leaves that they share.
        own = cube.contribution(suspect.where, cube.totals(suspect.mask & rest))
        parts = own.model_dump(include={"contribution", "share", "rate_effect", "mix_effect"})
        kept.append(Suspect(suspect.where, suspect.cause.model_copy(update=parts), suspect.usual, suspect.mask & rest))
        rest = rest & ~suspect.mask
    return kept


async def _examined(where: Where, confidence: float, cube: Cube, segments: Segments, evidence: Evidence) -> Suspect:
    """Its values are those of its own query, in which a thing that several leaves share counts once."""
    mask, row = cube.mask(where), await evidence.history(segments.filters(where))
    own = dict(cube.contribution(where, cube.totals(mask))) | {"current": number(row[0]), "baseline": number(row[1])}
    own["label"] = segments.label(where)
    usual = Usual.of(row, evidence.breakdown.pairs, cube.chance(mask))
    return Suspect(where, Cause(**own, confidence=confidence), usual, mask)


def _trades_places(suspect: Suspect, overall: Usual) -> bool:
    """Whether it is a passing value, and the others made up for most of its move."""
    share = suspect.cause.share or 0
    is_passing = suspect.usual.comes_and_goes or suspect.cause.kind != "value"
    return is_passing and (not 0 < share < 2 or not overall.is_unusual)


def _accounts_for(suspect: Suspect, suspects: list[Suspect], overall: Usual) -> bool:
    """Not if it does this every week, or goes against the whole, or is offset by another value in an ordinary move."""
    usual, part = suspect.usual, suspect.cause.contribution or 0
    if usual.excess * overall.excess <= 0 or not usual.is_unusual or _trades_places(suspect, overall):
        return False
    rivals = (other.cause.contribution or 0 for other in suspects if other.where.keys() & suspect.where.keys())
    return overall.is_unusual or sum(abs(other) for other in rivals if other * part < 0) < abs(part) / 2
