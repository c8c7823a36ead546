"""Members' segments, laid over the view of each caller who can see them. Nothing downstream tells them apart."""

import asyncio
from collections import Counter, OrderedDict
from dataclasses import replace
from typing import Any

from leadline.contracts.access import Caller
from leadline.contracts.segments import UserSegment
from leadline.query.parse.lexicon import spoken_key
from leadline.query.project import Project
from leadline.query.semantic.model import Segment
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import SegmentSpec
from leadline.runtime.database import Executor
from leadline.runtime.resources import viewer, visible

_SEEN = f"FROM records WHERE {visible('records')} AND kind = 'segment'"
_DIGEST = "md5(string_agg(concat(id, version, extract(epoch FROM updated_at), owner_id = $2), '' ORDER BY position))"
_ROWS = "jsonb_agg(jsonb_build_array(id, owner_id, body) ORDER BY position)"
_MOST_KEPT = 128


def with_segments(project: Project, segments: list[Segment], scope: str) -> Project:
    """`scope` differs with their definitions, so that no cached result outlives one."""
    model = replace(project.model, segments=project.model.segments | {each.id: each for each in segments})
    lexicon = project.lexicon.with_segments(model, segments)
    return replace(project, model=model, lexicon=lexicon, cache_scope=f"{project.cache_scope}:{scope}")


def _named(rows: list[Any], view: Project, user_id: str) -> list[Segment]:
    """A name never displaces one of the model's. Among namesakes it goes to the caller's own, or else to none."""
    found = [(key, owner, UserSegment.model_validate(body)) for key, owner, body in rows]
    uses = Counter(spoken_key(body.name) for _, _, body in found)
    segments = []
    for key, owner, body in found:
        is_plain = (owner == user_id or uses[spoken_key(body.name)] == 1) and not view.lexicon.knows(body.name)
        names = Names((body.name if is_plain else f"{body.name} ({owner})",), description=body.description)
        if body.table in view.model.tables:
            spec = SegmentSpec(table=body.table, filters=body.filters, related=body.related)
            segments.append(Segment(key, names, spec))
    return segments


class Overlays:
    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[object, str], Project] = OrderedDict()

    async def over(self, view: Project, db: Executor, caller: Caller) -> Project:
        """Rights are read on every call, so a segment that is no longer shared is gone at once, on any replica."""
        reader = viewer(caller, view.id)
        if (digest := await db.fetchval(f"SELECT {_DIGEST} {_SEEN}", *reader)) is None:
            return view
        if (kept := self._kept.get((view.model, digest))) is None:
            [(digest, rows)] = await db.fetch(f"SELECT {_DIGEST}, {_ROWS} {_SEEN}", *reader)
            kept = await asyncio.to_thread(lambda: with_segments(view, _named(rows or [], view, caller.user_id), ""))
        self._kept[view.model, digest] = kept
        self._kept.move_to_end((view.model, digest))
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        return replace(kept, cache_scope=f"{view.cache_scope}:{digest}")
