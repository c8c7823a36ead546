"""A column's type, from the forms of all its values in all the parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from leadline.query.files.reading.conventions import Conventions
from leadline.query.files.reading.dates import read_date
from leadline.query.files.reading.forms import Form, as_written
from leadline.query.files.reading.messages import Message, Refusal, message, shortened
from leadline.query.files.reading.numbers import SCALES, read_number
from leadline.query.files.reading.survey import Survey
from leadline.query.files.reading.tally import BLANKED, MARKER, Sighting, Tally
from leadline.query.files.reading.words import role_of

KINDS = {
    "boolean": "boolean",
    "date": "date",
    "timestamp": "date",
    "timestamptz": "date",
    "integer": "number",
    "number": "number",
}
"""The types in the order in which they are tried, each with its kind of value."""
_WIDER = {"integer": ["number"], "date": ["timestamp"]}
_DATE_LOOKS = ("day", "moment", "month", "serial")
_ENOUGH_DAYS = 3
_FEW = 0.34
_CODE_LOOKS = ("code", "long", "mobile")


class Found(NamedTuple):
    form: Form
    first: Sighting
    part: Survey
    tally: Tally


@dataclass(frozen=True)
class Typed:
    type: str
    ways: dict[Survey, str]
    blanks_markers: bool
    """Whether the likes of n/a mean no value."""
    trims_ids: bool
    """Whether, as text, 17850.0 is 17850."""
    unit: str
    notes: list[Message]


class Column:
    def __init__(self, name: str, tallies: dict[Survey, Tally], conventions: Conventions) -> None:
        self._name, self._role, self._tallies, self._conventions = name, role_of(name), tallies, conventions
        self._all = [
            Found(form, first, part, tally)
            for part, tally in tallies.items()
            for form, first in sorted(tally.seen.items(), key=lambda seen: seen[1].line)
        ]
        self._values = [found for found in self._all if found.form.kind != "marker"]
        self._forms = {found.form for found in self._values}
        self._is_numeric = {form.kind for form in self._forms} == {"number"}

    def typed(self, asked: str | None, stored: str | None, declared: str | None, stored_unit: str) -> Typed:
        if stored:
            kind = self._appended(asked, stored, stored_unit)
        elif asked:
            kind = self._first_fitting([asked], "not_as_asked")
        else:
            kind = declared if declared and not self._misfit(declared) else self._natural()
        ways = {part: self._way(part, tally, kind) for part, tally in self._tallies.items()}
        are_codes = self._is_numeric and (self._role.id or self._has_codes())
        blanks_markers = kind != "text" or (are_codes and declared != "text")
        has_fractions = any(form.detail in ("fraction", "point") for form in self._forms)
        units = self._units() if KINDS.get(kind) == "number" else []
        notes = [*self._blanked(blanks_markers), *self._readings(kind, ways)]
        if kind == "text" and not (asked or declared):
            notes += self._why_text(is_new=not stored)
        trims_ids = (self._role.id or are_codes) and not has_fractions and declared != "text"
        return Typed(kind, ways, blanks_markers, trims_ids, units[0].form.unit if units else "", notes)

    def _appended(self, asked: str | None, stored: str, stored_unit: str) -> str:
        is_id = self._role.id or (self._is_numeric and self._has_codes())
        allowed = [stored, *(["text"] if stored == "integer" and is_id else []), *_WIDER.get(stored, [])]
        if asked:
            if asked not in allowed:
                raise Refusal("other_type", column=self._name, type=asked, stored=stored)
            return self._first_fitting([asked], "not_as_asked")
        if stored == "integer" and self._has_codes():
            if self._is_numeric and self._misfit("integer") is None and not self._looks("code"):
                return stored
            allowed = allowed[1:] if is_id else allowed
        if KINDS.get(stored) == "number" and "text" not in allowed and (other := self._other_unit(stored_unit)):
            raise Refusal("other_unit", other.part.place, (), **self._about(other), unit=stored_unit or self._unit())
        return self._first_fitting(allowed, "not_as_stored")

    def _first_fitting(self, types: list[str], refusal: str) -> str:
        for kind in types:
            if not (misfit := self._misfit(kind)):
                return kind
        assert misfit
        raise Refusal(refusal, misfit.part.place, (), **self._about(misfit), type=types[0])

    def _natural(self) -> str:
        role, kinds = self._role, {form.kind for form in self._forms}
        if not kinds or role.digits:
            return "text"
        if kinds == {"boolean"}:
            return "boolean"
        if self._are_dates():
            types = ["date", "timestamp", "timestamptz"]
        elif not self._is_numeric or self._has_codes() or self._other_unit(""):
            types = []
        elif role.id:
            # 12E3 and 1.10 would not come back as they were written.
            types = [] if any(form.unit or form.detail == "exponent" for form in self._forms) else ["integer"]
        else:
            is_decimal = any(form.detail == "zeros" or form.looks == "long" for form in self._forms)
            types = ["number"] if is_decimal else ["integer", "number"]
        return next((kind for kind in types if not self._misfit(kind)), "text")

    def _are_dates(self) -> bool:
        role = self._role
        if role.id and self._is_numeric:
            return False
        looks = {"month"} if role.month or role.date else set()
        looks |= {"serial"} if role.date or not self._is_numeric or role.month else set()
        if role.date or not self._is_numeric or (not role.amount and self._count() >= _ENOUGH_DAYS):
            looks |= {"day", "moment"}
        is_date = (form.kind == "date" and not (role.id and form.detail == "month") for form in self._forms)
        return all(yes or form.looks in looks for yes, form in zip(is_date, self._forms, strict=True))

    def _has_codes(self) -> bool:
        """Whether as numbers they would lose digits, or be summed in error."""
        mobiles = bool(self._forms) and all(form.looks == "mobile" for form in self._forms)
        has_fractions = any(form.detail == "fraction" for form in self._forms) and not self._role.id
        return not self._role.amount and (mobiles or (self._looks("code", "long") and not has_fractions))

    def _looks(self, *looks: str) -> bool:
        return any(form.looks in looks for form in self._forms)

    def _misfit(self, kind: str) -> Found | None:
        """The first value that is not of the type."""
        if kind == "text":
            return None
        if other := next((found for found in self._values if not _may_be(found.form, kind)), None):
            return other
        for part, tally in self._tallies.items():
            if self._conventions.possible(part, tally, KINDS[kind]) == []:
                first, *others = (found for found in self._values if found.part is part and found.form.ways)
                return next((found for found in others if not {*found.form.ways} & {*first.form.ways}), others[-1])
        if kind == "integer":
            return next((found for found in self._values if not self._is_integer(found)), None)
        return None

    def _is_integer(self, found: Found) -> bool:
        form = found.form
        if form.looks == "long":
            return -(2**63) <= Decimal(read_number(found.first.value, "") or 0) < 2**63
        is_fraction = len(form.ways) == 2 and form.detail == self._way(found.part, found.tally, "integer")
        return form.detail not in ("fraction", "exponent") and not is_fraction

    def _way(self, part: Survey, tally: Tally, kind: str) -> str:
        return self._conventions.way(part, tally, KINDS[kind]) if KINDS.get(kind) in ("number", "date") else ""

    def _units(self) -> list[Found]:
        return [found for found in self._values if found.form.kind == "number" and found.form.unit]

    def _unit(self) -> str:
        return next((found.form.unit for found in self._units()), "")

    def _other_unit(self, stored_unit: str) -> Found | None:
        """The first number that cannot be added to the others. Beside 12%, a bare 15 may or may not be 15%."""
        unit = stored_unit or self._unit()
        for found in self._values:
            is_bare = found.form.kind == "number" and not found.form.unit and found.form.looks not in ("small", "flag")
            if (is_bare and unit in SCALES) or (found.form.kind == "number" and found.form.unit not in ("", unit)):
                return found
        return None

    def _count(self, among: list[Found] | None = None) -> int:
        if among is None:
            return self._count(self._values) + sum(tally.plain_rows for tally in self._tallies.values())
        return sum(found.first.count for found in among)

    def _about(self, found: Found) -> dict[str, object]:
        return {"column": self._name, "line": found.first.line, "value": shortened(as_written(found.first.value))}

    def _note(self, key: str, found: Found, **values: object) -> Message:
        return message(key, found.part.place, **self._about(found), **values)

    def _blanked(self, markers: bool) -> Iterator[Message]:
        if blanked := [found for found in self._all if found.form == BLANKED or (markers and found.form == MARKER)]:
            yield self._note("blanked", blanked[0], count=self._count(blanked))

    def _readings(self, kind: str, ways: dict[Survey, str]) -> Iterator[Message]:
        """One example of each reading that changes more than the spelling."""
        examples: dict[str, Found] = {}
        for found in self._values:
            form = found.form
            if KINDS.get(kind) == "number" and form.unit:
                examples.setdefault("percent" if form.unit in SCALES else "unit", found)
            elif KINDS.get(kind) == "date" and (form.kind == "number" or form.detail == "month" or form.looks):
                examples.setdefault("as_date", found)
        read = read_number if KINDS.get(kind) == "number" else read_date
        for key, found in examples.items():
            yield self._note(key, found, read=read(found.first.value, ways[found.part]), unit=found.form.unit)

    def _why_text(self, is_new: bool) -> Iterator[Message]:
        exponents = [found for found in self._values if found.form.detail == "exponent" and "+" in found.first.value]
        if exponents and (self._role.id or self._has_codes()):
            yield self._note("lost_digits", exponents[0])
        if self._role.id or not is_new or any(tally.is_text for tally in self._tallies.values()):
            return
        if self._is_numeric and (other := self._other_unit("")):
            yield self._note("mixed_units", other, unit=self._unit())
        elif self._is_numeric and self._has_codes():
            yield self._note("codes", next(found for found in self._values if found.form.looks in _CODE_LOOKS))
        else:
            for kind in ("number", "timestamp", "boolean"):
                others = self._count([found for found in self._values if found.form.kind != KINDS[kind]])
                if others <= self._count() * _FEW and (misfit := self._misfit(kind)):
                    yield self._note("stays_text" if others else "mixed_ways", misfit, type=kind, count=others)
                    return


def _may_be(form: Form, kind: str) -> bool:
    if kind == "boolean":
        return form.kind == "boolean" or form.looks == "flag"
    if KINDS[kind] == "number":
        return form.kind == "number"
    if form.kind != "date" and form.looks not in _DATE_LOOKS:
        return False
    has_time = form.detail in ("time", "fraction") or form.looks == "moment"
    return (form.detail == "zone") == (kind == "timestamptz") and not (has_time and kind == "date")
