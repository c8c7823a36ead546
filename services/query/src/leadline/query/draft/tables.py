"""One table's entry in a drafted model."""

import re
from collections import Counter
from typing import Any

from leadline.query.compile.sql import column
from leadline.query.draft import measures
from leadline.query.draft.arithmetic import find_ledger, find_ratio
from leadline.query.draft.keys import is_constant_within, is_own
from leadline.query.draft.naming import Words, has, identifier, in_singular, is_a, phrase
from leadline.query.draft.sketch import Profile, Sketch
from leadline.query.draft.times import Reading, as_time, default_time, is_a_stamp, time_names
from leadline.query.semantic.schema import DimensionSpec, MeasureSpec, TableSpec


def _others(names: list[str], main: str) -> list[str]:
    return [name for name in dict.fromkeys(names) if name and name != main]


def _kinds(columns: list[Profile]) -> int:
    """How many different rows they make."""
    return len(set(zip(*(profile.sample for profile in columns), strict=True))) or 1


class TableDraft:
    def __init__(self, sketch: Sketch, database_zone: str | None) -> None:
        self._zone = database_zone
        self.sketch = sketch
        self.ids: dict[Profile, str] = {}
        for profile in sketch.columns:
            self.ids[profile] = identifier(profile.name, [*self.ids.values(), *sketch.joins])
        self.times = {profile: reading for profile in sketch.columns if (reading := as_time(profile))}
        self.time = default_time(sketch, self.times)
        self.numbers = [p for p in sketch.columns if p not in self.times and measures.is_measure(sketch, p)]
        self.labels = [
            p for p in sketch.columns if not (p.sql or p in self.times or p in self.numbers or [p.name] == sketch.key)
        ]
        self.things = (
            [p for p in self.labels if p.name in sketch.key]
            or [p for p in self.labels if p.is_id and not p.is_unique]
            or [p for p in self.labels if p.kind == "text"]
        )
        """The columns that may tell apart the rows of one time."""
        self.series = self._series()
        totals = [p for p in self.numbers if not measures.may_be_a_ratio(p)]
        totals = [p for p in totals if measures.aggregation(sketch, p, self.series is not None) in ("sum", "none")]
        totals = [p for p in totals if not measures.repeated_within(sketch, p)]
        self.ratios = {
            p: ratio for p in self.numbers if measures.may_be_a_ratio(p) and (ratio := find_ratio(p, totals))
        }
        self.amount = self._amount()
        self.spec = TableSpec.model_validate({"schema": sketch.relation.schema_name})
        self._fill()

    def _fill(self) -> None:
        sketch, spec = self.sketch, self.spec
        spec.table = sketch.relation.name if sketch.relation.name != sketch.id else None
        spec.names = [phrase(sketch.words)]
        spec.description = sketch.relation.comment
        spec.row, spec.key, spec.joins = self._row(), sketch.key, sketch.joins
        spec.counted_by = self.ids[sketch.counted_by] if sketch.counted_by else None
        spec.shared = [profile.name for profile in sketch.shared]
        spec.time = self.ids[self.time] if self.time else None
        spec.dimensions = {self.ids[p]: self._dimension(p) for p in sketch.columns if p not in self.numbers}
        spec.measures = {self.ids[profile]: self._measure(profile) for profile in self.numbers}
        spec.display = self._display()

    def _origin(self, profile: Profile, short_names: list[str], sql: str | None = None) -> dict[str, Any]:
        words, sql = profile.words, sql or profile.sql
        name = phrase(profile.short_name or words)
        has_signs = bool(re.search(r"[^\w -]", profile.name)) and not profile.sql
        return {
            "names": [] if name == self.ids[profile].replace("_", " ") else [name],
            "short_names": _others([*short_names, phrase(words), *([profile.name] if has_signs else [])], name),
            "description": profile.comment,
            "column": profile.name if profile.name != self.ids[profile] and not sql else None,
            "sql": sql,
        }

    def _dimension(self, profile: Profile) -> DimensionSpec:
        sketch = self.sketch
        if reading := self.times.get(profile):
            names = time_names(sketch, profile, profile is self.time)
            return DimensionSpec(
                **self._origin(profile, names, reading.sql),
                stored_as=reading.stored_as,
                stored_in=self._zone if is_a_stamp(profile) else None,
            )
        words = profile.short_name or profile.words
        if profile.is_id and not has("place_code", words):
            identifies = profile.identifies and not (profile.name in sketch.join_columns or is_own(sketch, profile))
            names = [phrase(profile.stem)] if identifies else []
            return DimensionSpec(**self._origin(profile, names), identifies=identifies)
        origin = self._origin(profile, self._short_names(words))
        return DimensionSpec(**origin, values=self._flag_values(profile), name_of=self._id_beside(profile))

    def _id_beside(self, profile: Profile) -> str | None:
        """In an export, `customer_name` names the `customer_id` next to it."""
        ids = [p for p in self.sketch.columns if p.identifies and not p.sql and p.stem == profile.words[:-1]]
        is_its_name = ids and is_a("name", profile.words[-1]) and is_constant_within(profile, ids[0])
        return ids[0].name if is_its_name and not is_own(self.sketch, ids[0]) else None

    def _short_names(self, words: Words) -> list[str]:
        """`billing_country` is also "country", and `country_name` too."""
        table = self.sketch.words
        if len(words) > 1 and words[0] in ("is", "has"):
            return [phrase(words[1:])]
        forms = [words]
        if (
            len(words) > 1
            and words[-1] in ("name", "code")
            and words[-2] not in ("first", "last", "middle", "full", "postal")
        ):
            forms += [words[:-1]] if in_singular(words[:-1]) != table else []
        endings = [form[start:] for form in forms for start in range(len(form))]
        own = [words[len(table) :]] if in_singular(words[: len(table)]) == table else []
        return [phrase(form) for form in (*own, *(e for e in endings if len(e) > 1 or not is_a("vague", e[0])))]

    def _flag_values(self, profile: Profile) -> dict[str, list[str]]:
        """So that "active customers" works where `is_active` holds Y or 1."""
        if not measures.is_flag(profile) or profile.kind == "boolean":
            return {}
        quality = phrase(word for word in profile.words if word not in ("is", "has", "flag"))
        return {value: [quality] for value in sorted(profile.distinct) if is_a("yes", value.lower()) and quality}

    def _measure(self, profile: Profile) -> MeasureSpec:
        sketch = self.sketch
        aggregate = measures.aggregation(sketch, profile, self.series is not None)
        within = measures.repeated_within(sketch, profile) if aggregate == "sum" or sketch.counted_by else None
        if within and aggregate == "average" and measures.is_price(profile) and within.is_id:
            within = None
        money = measures.is_money(profile)
        unit = measures.unit_of(profile)
        currency = next(
            (
                p
                for p in sketch.columns
                if has("currency", p.words[:2]) and p.kind in ("text", "integer") and p not in self.numbers
            ),
            None,
        )
        if profile in self.ratios or measures.is_quotient(profile):
            aggregate = "ratio"
        is_moved = money and aggregate == "sum" and (profile is self.amount or not has("side_money", profile.words))
        direction = measures.direction_of(profile, self.labels) if is_moved else None
        spec = MeasureSpec(
            **self._origin(profile, measures.measure_short_names(sketch, profile, profile is self.amount)),
            aggregate="none" if within else aggregate,
            series=(self.series or []) if aggregate == "last" else [],
            repeats_within=self.ids[within] if within else None,
            format="money" if money and unit not in ("cent", "cents") else "number",
            unit=unit,
            currency=self.ids[currency] if money and currency and not (unit and unit.isupper()) else None,
            direction=self.ids[direction] if direction else None,
        )
        is_level = aggregate == "last" or (aggregate == "sum" and has("stock", profile.words))
        return spec.model_copy(update=self._level(profile, aggregate == "last")) if is_level else spec

    def _level(self, profile: Profile, is_series: bool) -> dict[str, object]:
        """The balances of an account's rows follow one another, and do not add up as those of several accounts do."""
        if not (time := self.time):
            return {}

        def is_tied(things: list[Profile]) -> bool:
            return _kinds([time, *things]) < len(time.sample)

        if ledger := find_ledger(profile, time, self.numbers, self.labels):
            if is_series and ledger.series and ledger.series == self.things and not is_tied(self.things):
                return {}
            up, down = (side and self.ids[side] for side in (ledger.rises_by, ledger.falls_by))
            account = [
                p.name for p in self.labels if p.present and _kinds([p, *ledger.series]) == _kinds(ledger.series)
            ]
            return {"aggregate": "last", "series": account, "rises_by": up, "falls_by": down}
        is_statement = has("balance", profile.words) and any(has("narration", p.words) for p in self.things)
        if is_statement and (is_series or not self.spec.key):
            is_clear = len(self.things) == 1 and not is_tied([])
            return {"aggregate": "last" if is_clear else "unordered", "series": []}
        has_order = self.series and self.sketch.key
        return {"aggregate": "unordered", "series": []} if is_series and not has_order and is_tied(self.labels) else {}

    def _amount(self) -> Profile | None:
        """The column that "amount" means: the main money column, or else the only one."""
        money = [p for p in self.numbers if measures.is_money(p) and not (measures.is_price(p) or p in self.ratios)]
        main = [profile for profile in money if measures.is_main_money(self.sketch, profile)]
        choice = main or [profile for profile in money if not has("side_money", profile.words)]
        return choice[0] if len(choice) == 1 else None

    def _series(self) -> list[str] | None:
        """None unless the same things are recorded again over time. Empty if all are, at each time."""
        sketch = self.sketch
        time = self.time
        has_own_key = len(sketch.key) == 1 and sketch.key != [time.name if time else None]
        if time is None or (has_own_key and not has("log", sketch.words)):
            return None
        things = self.things
        if not has("log", sketch.words) and len(time.distinct) < 2:
            return None
        rows = list(zip(*(profile.sample for profile in things), strict=True)) if things else [()] * len(time.sample)
        if (
            len(set(rows)) == len(rows)
            and sketch.is_whole
            and time.name not in sketch.key
            and not has("snapshot", sketch.words)
        ):
            return None
        per_time = Counter(time.sample)
        is_daily = time.kind == "date" or self.times[time] == Reading("yyyymmdd")
        latest = per_time[max(time.distinct)] if time.distinct else 0
        is_dense = (
            2 * latest > len(set(rows))
            or (is_daily and has("periodic", sketch.words))
            or (not sketch.is_whole and is_daily)
        )
        return [] if is_dense else [profile.name for profile in things]

    def _row(self) -> str:
        sketch, thing = self.sketch, phrase(self.sketch.words)
        if sketch.counted_by:
            return f"part of one {thing}; several rows share one {phrase(sketch.counted_by.words)}"
        if len(sketch.key) > 1:
            parts = [phrase(p.stem or p.words) for name in sketch.key if (p := sketch.column(name))]
            return f"one for each {' and '.join(parts)}"
        if sketch.key:
            return f"one {thing}"
        shared = [phrase(p.words) for p in sketch.columns if p.identifies and len(p.distinct) < len(p.present)]
        return f"one record; several may share one {' or '.join(shared[:3])}" if shared else "one record"

    def _display(self) -> str | None:
        sketch = self.sketch
        texts = {
            p.words[len(sketch.words) :] if in_singular(p.words[: len(sketch.words)]) == sketch.words else p.words: p
            for p in reversed(sketch.columns)
            if p.kind == "text" and p not in self.times and not p.sql
        }
        if sketch.shared:
            return None
        if sketch.counted_by and not sketch.counted_by.is_id:
            return self.ids[sketch.counted_by]
        if not (sketch.key or sketch.counted_by) and not texts:
            return None
        for words in (("name",), ("full", "name"), ("display", "name"), ()):
            if words in texts:
                return self.ids[texts[words]]
        first, last = texts.get(("first", "name")), texts.get(("last", "name"))
        if first and last:
            full_name = identifier("full_name", [*self.ids.values(), *sketch.joins])
            parts = ", ".join(column(profile.name).sql("postgres") for profile in (first, last))
            self.spec.dimensions[full_name] = DimensionSpec(
                short_names=["name"], sql=f"NULLIF(CONCAT_WS(' ', {parts}), '')"
            )
            return full_name
        named = [p for words, p in texts.items() if len(words) == 1 and is_a("name", words[0])]
        named += [p for words, p in texts.items() if words[-1:] == ("name",) and is_a("organisation", words[0])]
        others = [p for p in texts.values() if not p.is_id]
        # In a list of codes, the one text column is the name, whatever it is called.
        lone = others if len(others) == 1 and others[0].is_unique and not self.numbers and not self.times else []
        return self.ids[(named or lone)[-1]] if named or lone else None
