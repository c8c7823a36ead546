"""A tile's query with as many of its dashboard's controls as can apply, and a word on each of the others."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from leadline.analysis.language import Phrases
from leadline.contracts.errors import InvalidInput, InvalidQuery
from leadline.contracts.query import Filter, Query
from leadline.contracts.tiles import Controls, Tile, Unapplied
from leadline.query.answer.correctors import checked_and_corrected, corrected_filters, segment_key
from leadline.query.answer.desk import Desk
from leadline.query.answer.explain import Explainer
from leadline.query.compile.check import Checked
from leadline.query.compile.periods import PREVIOUS
from leadline.query.compile.references import only_one
from leadline.query.compile.resolver import Resolver
from leadline.query.problems import Problem

PHRASES = Phrases(Path(__file__).parent / "text")


@dataclass
class Fitted:
    checked: Checked
    notes: list[str]
    scope: list[str] = field(default_factory=list)
    applied: dict[int, str] = field(default_factory=dict)
    unapplied: list[Unapplied] = field(default_factory=list)


async def fit(tile: Tile, controls: Controls, desk: Desk) -> Fitted:
    say, query = PHRASES[desk.say.language], tile.query
    unapplied = []
    if controls.period and query.period and query.period != controls.period:
        unapplied.append(Unapplied(text=say("tile_own_period")))
    if query.compare and not (query.period or controls.period or query.grain):
        query = query.model_copy(update={"compare": []})
        unapplied.append(Unapplied(text=say("tile_not_compared")))
    try:
        fitted = await _with(query, desk, period=query.period or controls.period)
    except InvalidQuery as error:
        if query.period or not controls.period:
            raise
        fitted = await _with(query, desk)
        unapplied.append(Unapplied(text=say("tile_no_period"), reason=error.message))
    scope = Explainer(fitted.checked, desk.say).filters()
    applied = {}
    for at, item in enumerate(controls.filters):
        try:
            fitted = await _longer(fitted, desk, filters=[*fitted.checked.query.filters, item])
            applied[at] = Explainer(fitted.checked, desk.say).filters()[len(fitted.checked.query.filters) - 1]
        except InvalidQuery as error:
            await _require_sound(item, desk)
            text = say("tile_no_filter", field=label_of(item, desk))
            unapplied.append(Unapplied(filter=item, text=text, reason=error.message))
    query = fitted.checked.query
    if tile.show == "kpi" and query.period and not (query.compare or query.dimensions or query.grain):
        # A period with no start has none before it.
        with suppress(InvalidQuery):
            fitted = await _longer(fitted, desk, compare=[PREVIOUS])
    fitted.scope, fitted.applied, fitted.unapplied = scope, applied, unapplied
    return fitted


async def _require_sound(item: Filter, desk: Desk) -> None:
    """A field may be hidden, or out of a tile's reach. A segment that is gone must not leave the whole in its place."""
    try:
        await corrected_filters([item], None, desk)
    except Problem as problem:
        if item.op.endswith("segment") or not problem.key.startswith("unknown_field"):
            raise InvalidQuery(problem.message(desk.say)) from None


async def _with(query: Query, desk: Desk, **changes: object) -> Fitted:
    try:
        return Fitted(*await checked_and_corrected(Query.model_validate(dict(query) | changes), desk))
    except ValidationError as error:
        raise InvalidQuery(InvalidInput.of(error).message) from None


async def _longer(fitted: Fitted, desk: Desk, **changes: object) -> Fitted:
    longer = await _with(fitted.checked.query, desk, **changes)
    return Fitted(longer.checked, [*fitted.notes, *longer.notes])


def label_of(item: Filter, desk: Desk) -> str:
    """Empty for a segment that the caller cannot use."""
    if item.op.endswith("segment"):
        segment = desk.project.model.segments.get(segment_key(item.field, desk.project))
        return segment.names.label(desk.say.language) if segment else ""
    try:
        return only_one(desk.project.model, item.field).label(desk.say.language)
    except Problem:
        return item.field


def title_of(checked: Checked, desk: Desk) -> str:
    query, model, say = checked.query, checked.model, PHRASES[desk.say.language]
    groups = [group.ref.label(say.language) for group in checked.groups if not group.is_currency]
    if not query.metrics:
        return next(iter(checked.conditions)).names.label(say.language) if query.rows_of else say.join(groups)
    explainer = Explainer(checked, desk.say)
    metrics = say.join(
        model.metrics[name].names.label(say.language)
        if name in model.metrics and name not in checked.metrics  # A cohort or a funnel.
        else explainer.label(Resolver(model).metric(name))
        for name in query.metrics
    )
    by = [*groups, *([say(f"tile_{query.grain}")] if query.grain else [])]
    return say("tile_by", metrics=metrics, groups=say.join(by)) if by else metrics
