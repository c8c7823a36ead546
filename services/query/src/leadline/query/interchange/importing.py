"""From files to a project's model with them in it."""

from collections.abc import Iterable
from dataclasses import dataclass

from leadline.contracts.errors import InvalidModel
from leadline.contracts.interchange import ForeignFormat, ModelFile, Omission
from leadline.query.interchange import from_dbt, from_ossie, to_ossie
from leadline.query.interchange.builder import Builder
from leadline.query.interchange.locating import Location
from leadline.query.interchange.reading import Parsed, present, read_files
from leadline.query.semantic.schema import ModelSpec

_NO_MODEL = (
    "These files hold no semantic model. Give an Apache Ossie document, "
    "the YAML of a dbt project's semantic models, or its target/semantic_manifest.json."
)
_NOT_RESTORED = "Leadline's own part of the document is only read into an empty project, and only if unchanged"


@dataclass(frozen=True)
class Conversion:
    format: ForeignFormat
    spec: ModelSpec
    tables: dict[str, list[str]]
    """The imported ones, each with the fields whose use the data is to settle."""
    metrics: int
    omitted: list[Omission]
    notes: list[str]
    timed_by: dict[str, str]


def convert(files: Iterable[ModelFile], before: ModelSpec, is_draft: bool, readable: Iterable[Location]) -> Conversion:
    parsed, builder = read_files(files), Builder(before, readable)
    ossie = [file for file in parsed if from_ossie.models_in(file)]
    dbt = [file for file in parsed if file not in ossie and from_dbt.is_dbt(file)]
    if not (ossie or dbt):
        raise InvalidModel(_NO_MODEL)
    if ossie and dbt:
        raise InvalidModel(f"{ossie[0].name} is Ossie and {dbt[0].name} is dbt. Import one format at a time.")
    if dbt:
        from_dbt.convert(builder, parsed)
    elif own := _own_model(builder, ossie, is_draft):
        return Conversion("ossie", own, {name: [] for name in own.tables}, len(own.metrics), [], [], {})
    else:
        from_ossie.convert(builder, ossie)
    if not builder.tables:
        problems = [f"{item.place}: {item.reason}" for item in builder.omitted[:20]]
        raise InvalidModel("\n".join(["No table could be imported.", *(problems or [_NO_MODEL])]), problems=problems)
    spec = builder.finish()
    kind: ForeignFormat = "dbt" if dbt else "ossie"
    return Conversion(
        kind, spec, builder.tables, len(builder.metrics), builder.omitted, builder.notes, builder.timed_by
    )


def _own_model(builder: Builder, files: list[Parsed], is_draft: bool) -> ModelSpec | None:
    """What Leadline exported comes back whole, where that loses nothing. Otherwise its own part is listed."""
    models, before = [entry for file in files for entry in from_ossie.models_in(file)], builder.before
    for place, body in models:
        try:
            found = to_ossie.embedded(present(body))
        except (ValueError, RecursionError):
            raise InvalidModel(f"{place}: its {from_ossie.VENDOR} extension is damaged. Export it again.") from None
        if found is None:
            continue
        own, is_current = found
        locations = {table.location(name)[1] for name, table in own.tables.items()}
        is_covered = is_draft and all(table.location(name)[1] in locations for name, table in before.tables.items())
        if is_current and len(models) == 1 and (is_covered or not before.tables or before == own):
            return own
        if not before.tables:
            builder.spec.time_zone, builder.spec.week_start = own.time_zone, own.week_start
        written = {present(metric).get("name") for metric in present(body).get("metrics") or []}
        lost = [*to_ossie.access_rules(own, _NOT_RESTORED), *to_ossie.settings(own, _NOT_RESTORED)]
        lost += [Omission(place=f"metrics.{name}", reason=_NOT_RESTORED) for name in own.metrics if name not in written]
        for item in lost:
            builder.omit(f"{place}.custom_extensions.{from_ossie.VENDOR}.{item.place}", item.reason)
    return None
