"""Follow-ups to a query. Each is offered only if the parser reads it as the very edit that is meant."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from leadline.analysis.language import Phrases, Say
from leadline.contracts.query import Grain, Query
from leadline.contracts.results import QueryResult
from leadline.query.compile.check import Checked
from leadline.query.compile.periods import PREVIOUS
from leadline.query.parse.lexicon import Lexicon
from leadline.query.parse.parser import parse
from leadline.query.semantic.model import Ref
from leadline.query.semantic.vocabulary import suggests

PHRASES = Phrases(Path(__file__).parent / "text")

_MOST = 4
_TOP = 5
_TRIES = 8
_FEW_VALUES = range(2, 40)
_LONGEST_VALUE = 30
_GRAINS: tuple[tuple[int, Grain], ...] = ((1, "hour"), (45, "day"), (180, "week"), (1500, "month"))
"""Each for a period of up to so many days."""


@dataclass(frozen=True)
class Suggester:
    checked: Checked
    lexicon: Lexicon
    say: Say

    def suggestions(self, result: QueryResult | None) -> list[str]:
        """`result` is needed only where `is_ranking` holds."""
        breakdowns = self._breakdowns()
        kinds = (
            itertools.islice(breakdowns, 1),
            self._trend(),
            self._comparison(),
            self._top(result) if result else (),
            self._leader(result) if result else (),
            self._count(),
            breakdowns,
        )
        return list(itertools.islice(itertools.chain(*kinds), _MOST))

    @property
    def is_ranking(self) -> bool:
        return bool(self.checked.metrics) and len(self.checked.query.dimensions) == 1 and not self.checked.grain

    def _if_read(self, text: str, changes: Iterable[str], is_meant: Callable[[Checked], object]) -> Iterator[str]:
        """It must change nothing of the query but these keys."""
        before = self.checked
        best = parse(text, before.model, self.lexicon, before.clock, before.query).best
        kept = Query.model_fields.keys() - changes
        is_same = len(best) == 1 and best[0].query.model_dump(include=kept) == before.query.model_dump(include=kept)
        if is_same and is_meant(best[0]):
            yield text

    def _breakdowns(self) -> Iterator[str]:
        for ref in self._categories()[:_TRIES]:
            yield from self._breakdown(ref)

    def _breakdown(self, ref: Ref) -> Iterator[str]:
        changes = {
            "dimensions",
            "order",
            "limit",
            "limit_per",
            *(() if self.checked.metrics else ("metrics", "rows_of")),
        }
        text = self.say("by", name=ref.label(self.say.language))
        return self._if_read(
            text, changes, lambda new: new.metrics and [g.ref.field for g in new.groups][:1] == [ref.field]
        )

    def _categories(self) -> list[Ref]:
        """Dimensions with few values that the query does not use yet, the usual ones and the nearest first."""
        root, used = next(iter(self.checked.conditions)), {ref.shown for ref in self.checked.refs()}
        ranked = [
            ((not suggests("usual_breakdown", field.names.full[0]), len(paths[0])), Ref(root, paths[0], field))
            for table, paths in root.routes.items()
            for field in table.fields.values()
            if len(field.facts.values) in _FEW_VALUES and field.facts.repeats and not (field.part_of or field.measure)
            if field not in used or not self.checked.metrics
        ]
        return [ref for _, ref in sorted(ranked, key=lambda item: item[0])]

    def _trend(self) -> Iterator[str]:
        checked, span = self.checked, self.checked.span
        if checked.metrics and not checked.grain:
            days = ((span.end or checked.clock.now) - span.start).days if span and span.start else 365
            grain = next((grain for most, grain in _GRAINS if days <= most), "year")
            yield from self._if_read(self.say(f"by_{grain}"), ["grain", "limit_per"], lambda new: new.grain == grain)

    def _comparison(self) -> Iterator[str]:
        checked = self.checked
        if checked.metrics and checked.span and not checked.query.compare:
            yield from self._if_read(self.say("compare"), ["compare"], lambda new: new.query.compare == [PREVIOUS])

    def _top(self, result: QueryResult) -> Iterator[str]:
        if result.total_rows > _TOP + 1 and not self.checked.query.limit:
            text = self.say("top", count=_TOP)
            yield from self._if_read(text, ["order", "limit"], lambda new: new.query.limit == _TOP)

    def _leader(self, result: QueryResult) -> Iterator[str]:
        rows = [row for row in result.rows if isinstance(row[0], str) and isinstance(row[1], int | float)]
        if len(rows) < 2 or result.column_info[1].role != "metric":
            return
        value = str(max(rows, key=lambda row: Decimal(str(row[1])))[0])
        if len(value) <= _LONGEST_VALUE:
            yield from self._if_read(
                self.say("only", value=value),
                ["filters"],
                lambda new: any((item.op, item.values) == ("in", [value]) for item in new.query.filters),
            )

    def _count(self) -> Iterator[str]:
        if self.checked.query.rows_of and not self.checked.query.limit:
            changes = ["metrics", "rows_of", "dimensions", "order"]
            yield from self._if_read(self.say("how_many"), changes, lambda new: new.metrics)
