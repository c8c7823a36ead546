"""A connected database may gain a status, or a negative amount, that nobody has said whether to count."""

from collections.abc import Iterator

from leadline.query.compile.check import Checked
from leadline.query.compile.formulas import Arithmetic, Declared, Derived, Formula
from leadline.query.compile.references import anchored
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import sql
from leadline.query.packs.definitions import PHRASES, WORDS, library, spaced
from leadline.query.packs.exclusions import Exclusion, by_status
from leadline.query.semantic.model import Model, Ref
from leadline.query.semantic.schema import PackSpec
from leadline.query.sources.postgres import Source


def watched(checked: Checked) -> Iterator[tuple[PackSpec, Ref]]:
    """The fields by which the pack's metrics in this query leave rows out."""
    model, formulas = checked.model, (*checked.metrics.values(), *(test.formula for test in checked.having))
    for name, applied in model.spec.packs.items():
        own = [m.names for m in model.metrics.values() if name in library() and library()[name].tag in m.spec.tags]
        roots = {ref.root for ref in checked.refs()}
        firsts = {model.tables.get(table.spec.first_of.table) for table in roots if table.spec.first_of}
        is_used = any(names in own for formula in formulas for names in _names_in(formula))
        reached = {table for root in filter(None, firsts | roots if is_used else firsts) for table in root.routes}
        refs = (anchored(model, field) for field in applied.watched)
        yield from ((applied, ref) for ref in refs if ref and ref.field and ref.table in reached)


async def unconfirmed(applied: PackSpec, ref: Ref, model: Model, source: Source) -> str:
    """Why the pack's metrics cannot be trusted until the model is drafted again, if they cannot."""
    if ref.field and ref.field.measure:
        rows, negative = Rows(ref.root, model, model.clock(None)), Exclusion(ref, "lt", (0,), "refunded")
        query = rows.select([sql("true")], [sql(":x < 0", x=rows.value(ref))]).limit(1, copy=False)
        found = [negative] if negative.id not in applied.leave_out and await source.fetch(query) else []
    else:
        found = [item for item in await by_status(ref, model, source) if not _is_settled(item, applied)]
    say = PHRASES[applied.language]
    return say("unconfirmed", tests=say.join((item.label(say) for item in found[:5]), "or")) if found else ""


def _is_settled(item: Exclusion, applied: PackSpec) -> bool:
    """A new value counts as it is, which is right for a plain sale, a blank, or a respelling of one that counts."""
    alike = [applies for name, applies in applied.leave_out.items() if name.casefold() == item.id.casefold()]
    is_a_sale = not (value := str(item.values[0])).strip() or spaced(value) in map(spaced, WORDS["sold"])
    return item.id in applied.leave_out or (not any(alike) if alike else is_a_sale)


def _names_in(formula: Formula) -> Iterator[object]:
    match formula:
        case Arithmetic():
            yield from (*_names_in(formula.left), *_names_in(formula.right))
        case Declared() | Derived():
            yield formula.metric.names if isinstance(formula, Declared) else formula.subject
            yield from _names_in(formula.formula)
