"""New rows may bring new statuses, flags and signs. An applied pack leaves those out too."""

from dataclasses import replace

from leadline.contracts.errors import DeadlineExceeded, InvalidInput, SourceFailed
from leadline.contracts.packs import PackChoices
from leadline.contracts.query import Filter, Operator, Value
from leadline.query.modelling.editor import Editor
from leadline.query.packs.definitions import PHRASES, Pack, library
from leadline.query.packs.fitting import fit_pack
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.federated import FILES_SCHEMA

_FINDINGS = {"leave_out", "watched"}


async def refresh_packs(editor: Editor, spec: ModelSpec, files_only: bool = False) -> list[str]:
    """Changes the spec by just what the new exclusions change, so that people's edits stay. Returns notes."""
    notes = []
    for name, applied in spec.packs.items():
        tables = (spec.tables.get(value.partition(".")[0]) for value in applied.roles.values() if value)
        if files_only and not any(table and table.schema_name == FILES_SCHEMA for table in tables):
            continue
        say, current = PHRASES[applied.language], replace(editor, saved_spec=spec)
        choices = PackChoices(project_id=editor.project_id, pack=name, **applied.model_dump(exclude=_FINDINGS))
        try:
            new = await fit_pack(current, choices, applied.leave_out)
        except (InvalidInput, SourceFailed, DeadlineExceeded) as error:
            notes.append(say("not_refreshed", name=name, reason=error))
            continue
        if fresh := [item for item in new.proposal.exclusions if item.id not in applied.leave_out]:
            old = await fit_pack(current, choices, applied.leave_out, only_earlier=True)
            _carry_over(spec, old.spec, new.spec, library()[name])
            applied.leave_out |= {item.id: item.applies for item in fresh}
            for key, applies in (("now_left_out", True), ("now_counted", False)):
                labels = [item.label for item in fresh if item.applies == applies]
                notes += [say(key, name=name, tests=say.join(labels, "or"))] if labels else []
    return notes


def _carry_over(spec: ModelSpec, old: ModelSpec, new: ModelSpec, pack: Pack) -> None:
    spec.segments |= {key: item for key, item in new.segments.items() if item != old.segments.get(key)}
    for key, metric in new.metrics.items():
        own, before = spec.metrics.get(key), old.metrics.get(key)
        if not (own or before):
            spec.metrics[key] = metric
        elif own and before and pack.tag in own.tags:
            own.filters = _changed(own.filters, before.filters, metric.filters)
            # The commonest value is named first, and that may have changed.
            if sorted(own.description) == sorted(before.description):
                own.description = metric.description
    for key in spec.tables.keys() & old.tables.keys() & new.tables.keys():
        table, was, now = spec.tables[key], old.tables[key], new.tables[key]
        table.measures = {name: item for name, item in now.measures.items() if name.startswith(pack.prefix)} | (
            table.measures
        )
        if table.first_of and was.first_of and now.first_of:
            table.first_of.filters = _changed(table.first_of.filters, was.first_of.filters, now.first_of.filters)


def _changed(own: list[Filter], old: list[Filter], new: list[Filter]) -> list[Filter]:
    before, after = ({(item.field, item.op): item.values for item in side} for side in (old, new))
    kept = [item for item in own if (item.field, item.op) in after or item not in old]

    def added(key: tuple[str, Operator]) -> list[Value]:
        return [value for value in after.get(key, []) if value not in before.get(key, [])]

    kept = [item.model_copy(update={"values": [*item.values, *added((item.field, item.op))]}) for item in kept]
    missing = [key for key in after if all(key != (item.field, item.op) for item in kept)]
    return kept + [
        Filter(field=key[0], op=key[1], values=added(key)) for key in missing if added(key) or key not in before
    ]
