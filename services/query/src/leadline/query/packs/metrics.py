"""A pack's recipes, filled in with the project's own fields."""

import re
from dataclasses import dataclass, field

from leadline.query.packs.amounts import add_size
from leadline.query.packs.cohorts import People
from leadline.query.packs.definitions import Pack, PackedMetric, Recipe
from leadline.query.packs.filtering import Filtering, Unavailable
from leadline.query.semantic.model import Ref, Table
from leadline.query.semantic.schema import CohortSpec, MetricSpec

_SLOT = re.compile(r"{(\w+)}")


@dataclass
class Maker:
    """Adds to the spec the measures and joins that its metrics need."""

    pack: Pack
    roles: dict[str, Ref]
    labels: dict[str, str]
    people: People | Unavailable
    filtering: Filtering
    made: dict[str, MetricSpec] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    """The one that each metric aggregates, unless it is made of others."""

    def make(self, name: str, metric: PackedMetric, recipe: Recipe) -> None:
        try:
            self.made[name] = self._filled(name, metric, recipe)
        except Unavailable:
            if not recipe.otherwise:
                raise
            self.make(name, metric, recipe.otherwise)

    def time_for(self, table: Table) -> str | None:
        """The role's time, where that is not the table's usual one."""
        times = (ref for name, ref in self.roles.items() if self.pack.roles[name].kind == "time")
        time = next((ref for ref in times if ref.root in table.routes and ref.root is not table), None)
        is_own = any(ref.root is table and self.pack.roles[name].kind == "time" for name, ref in self.roles.items())
        return time.name if time and not is_own and table.time not in time.seen_from(table) else None

    def _filled(self, name: str, metric: PackedMetric, recipe: Recipe) -> MetricSpec:
        say, cohort = self.filtering.say, recipe.retention or recipe.ltv
        formula = recipe.formula or (cohort and cohort.value) or ""
        for other in re.findall(r"\w+", _SLOT.sub("", formula)):
            if other in self.pack.metrics and other not in self.made:
                raise Unavailable(say("needs_metric", metric=self.pack.metrics[other].label(say.language)))
        slots = _SLOT.findall(formula)
        own = [self._role(slot.removesuffix("_size")).root for slot in slots if slot != "cohort"]
        rows = self._rows(cohort) if cohort else None
        people = self._people() if rows or "cohort" in slots else None
        table = rows.root if rows else own[0] if own else self._stored(people)
        filters, sentences = self.filtering.of(table, recipe.rows) if table and recipe.rows else ([], [])
        if people:
            sentences.insert(0, people.sentence)
        if cohort and rows and people:
            cohort = cohort.model_copy(update={"rows": people.link(self.filtering.spec, rows, say)})
        if table:
            self.tables[name] = table
        return MetricSpec(
            **metric.model_dump(include={"names", "short_names", "per", "format"}),
            description=say("space").join([recipe.about[say.language].format_map(self.labels), *sentences]),
            formula=recipe.formula and self._written(recipe.formula),
            retention=cohort if recipe.retention else None,
            ltv=cohort if recipe.ltv else None,
            filters=[*filters, *(f.model_copy(update={"field": self._written(f.field)}) for f in recipe.filters)],
            time=self.time_for(own[0]) if own else None,
            tags=[self.pack.tag],
        )

    def _rows(self, cohort: CohortSpec) -> Ref:
        """A value's rows may reach the person only through their order."""
        person = self._role(cohort.rows)
        return person.seen_from(self.tables[cohort.value])[0] if cohort.value else person

    def _stored(self, people: People | None) -> Table | None:
        """A table of first rows has left out what it must already."""
        return people.stored if people and people.stored.id == people.table else None

    def _people(self) -> People:
        if isinstance(self.people, Unavailable):
            raise self.people
        return self.people

    def _role(self, name: str) -> Ref:
        say = self.filtering.say
        if name not in self.roles:
            raise Unavailable(say("needs_role", role=self.pack.roles[name].label[say.language]))
        return self.roles[name]

    def _written(self, template: str) -> str:
        def fill(match: re.Match[str]) -> str:
            slot, spec, say = match[1], self.filtering.spec, self.filtering.say
            if slot.endswith("_size"):
                return add_size(spec, self._role(slot.removesuffix("_size")), f"{self.pack.prefix}{slot}", say)
            return self._people().table if slot == "cohort" else self._role(slot).name

        return _SLOT.sub(fill, template)
