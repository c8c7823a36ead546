"""A load: from the tables found in some files to rows in the project's own, all in one transaction."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from uuid import UUID

from leadline.analysis.language import Say
from leadline.contracts.errors import InvalidInput, NeedsChoice
from leadline.contracts.files import Choice, FileColumn, Load, LoadedPart, LoadRequest, Progress
from leadline.query.files import history, overlap
from leadline.query.files.grouping import Group, find_table, group, origin_column, table_name
from leadline.query.files.reading.names import column_key
from leadline.query.files.reading.reader import Part, Reader, Table
from leadline.query.files.tables import TIMES, empty_text_columns, live, read_tables
from leadline.query.files.writing import Writer
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.federated import FILES_SCHEMA
from leadline.runtime.database import Connection

_ORIGIN = "origin_column"
_REPORT_EVERY = 0.2


@dataclass
class Loader:
    request: LoadRequest
    reader: Reader
    model: ModelSpec
    call_id: UUID
    user_id: str
    say: Say
    report: Callable[[Progress], Awaitable[None]]
    notes: list[str] = field(default_factory=list)

    async def load(self, files: Connection, login: str, parts: list[Part]) -> list[Load]:
        await files.execute("SELECT set_config('TimeZone', $1, true)", self.model.time_zone)
        stored, earlier = await read_tables(files), await history.in_force(files)
        loads = []
        for each in group(self._unseen(parts, earlier, stored), self.request.table, stored, bool(self.request.sheets)):
            conventions = {k: v for e in earlier if e.table_name == each.table for k, v in e.conventions.items()}
            loads.append(await self._load(files, login, each, stored.get(each.table, []), conventions))
        await history.forget_old_rows(files)
        return loads

    def _digest(self, part: Part) -> str:
        return f"{self.request.uploads[part.file_index].digest} {part.sheet or ''}"

    def _unseen(
        self, parts: list[Part], earlier: list[history.Earlier], stored: dict[str, list[FileColumn]]
    ) -> list[Part]:
        request, seen = self.request, {}
        table = find_table(table_name(request.table), stored) if request.table else None
        if not request.again and request.mode != "replace":
            seen = {d: load for load in earlier if not request.table or load.table_name == table for d in load.digests}
        fresh: dict[object, Part] = {}
        before = [part for part in parts if self._digest(part) in seen]
        for part in (part for part in parts if part not in before):
            if (first := fresh.setdefault(part.id if request.again else self._digest(part), part)) is not part:
                self.notes.append(self.say("same_as_another", file=_label(part), other=_label(first)))
        if before:
            load, key = seen[self._digest(before[0])], "loaded_before" if len(before) == 1 else "several_loaded_before"
            values = {
                "file": _label(before[0]),
                "more": len(before) - 1,
                "load": load.load_id,
                "table": load.table_name,
            }
            self.notes.append(self.say(key, **values))
        return list(fresh.values())

    async def _load(
        self, files: Connection, login: str, each: Group, existing: list[FileColumn], conventions: dict[str, str]
    ) -> Load:
        mode, name, say = self.request.mode, each.table, self.say
        stored = [] if mode == "replace" else existing
        known_origin: str | None = conventions.pop(_ORIGIN, "")
        known_origin = known_origin if stored else None
        own = [column for column in stored if column.name != known_origin]
        self._require_same_columns(each, [column.name for column in own], bool(stored))
        untyped = await empty_text_columns(files, name, own)
        typed = await self.reader.type(each.parts, [column for column in own if column not in untyped], conventions)
        spellings = {column_key(column.name): column.name for column in untyped}
        for column in typed.columns:
            column.name = spellings.get(column_key(column.name), column.name)
        origin = origin_column(each.parts, any(column.type in TIMES for column in typed.columns), known_origin)
        if origin and column_key(origin[0].name) in {column_key(column.name) for column in typed.columns}:
            origin = None
        load_id, first = await history.next_numbers(files)
        writer = Writer(files, login, load_id, name, typed.columns, stored, say, list(typed.notes))
        await writer.stage(self._rows(typed, first), first, origin)
        await self.report(Progress(stage="checking"))
        identity, added = self._identity(name, writer.columns, typed.columns), sum(typed.rows)
        if stored:
            await files.execute(f"ANALYZE {overlap.STAGED}")
            await writer.fit_columns()
        if mode == "auto":
            await overlap.require_none(files, name, live(name) if stored else None, identity, len(each.parts) > 1, say)
        elif mode in ("update", "replace_dates") and len(each.parts) > 1:
            added -= await writer.keep_latest(mode, identity)
        elif mode == "replace" and len(each.parts) > 1 and (repeated := await overlap.among_parts(files, identity)):
            writer.notes.append(say("repeats_kept", rows=f"{repeated:,}"))
        removed = await (writer.join_table(mode, identity) if stored else writer.become_table(bool(existing)))
        if origin and not stored:
            writer.notes.append(say("origin_column", column=origin[0].name))
        load = Load(
            load_id=load_id,
            table=name,
            action="create" if not existing else "add" if mode == "auto" else mode,
            parts=[LoadedPart(file=p.file, sheet=p.sheet, rows=n) for p, n in zip(each.parts, typed.rows, strict=True)],
            columns=writer.columns,
            rows_added=added,
            rows_removed=removed,
            set_aside=typed.set_aside,
            notes=writer.notes,
            user_id=self.user_id,
            at=datetime.now(UTC),
        )
        settled = typed.conventions | self.request.model_dump(include={"date_order", "decimal"}, exclude_none=True)
        settled |= {_ORIGIN: origin[0].name} if origin else {}
        await history.record(files, load, self.call_id, first, list(map(self._digest, each.parts)), settled)
        return load

    def _require_same_columns(self, each: Group, stored: list[str], is_stored: bool) -> None:
        """One column gone and another come is most likely a new name, which would split its values in two."""
        usual = {column_key(name): name for name in stored or each.parts[0].columns}
        for part in () if self.request.other_columns else each.parts:
            own = {column_key(name): name for name in part.columns}
            missing, new = ([a[key] for key in a if key not in b] for a, b in ((usual, own), (own, usual)))
            if missing and new:
                choices = [Choice(label=self.say("keep_both_columns"), options={"other_columns": True})]
                if is_stored:
                    choices.append(
                        Choice(label=self.say("mode_replace", table=each.table), options={"mode": "replace"})
                    )
                names = {"missing": self.say.join(missing[:10]), "new": self.say.join(new[:10])}
                raise NeedsChoice(
                    self.say("other_columns", file=_label(part), table=each.table, **names),
                    choices=[choice.model_dump() for choice in choices],
                )

    def _identity(self, name: str, columns: list[FileColumn], in_files: list[FileColumn]) -> overlap.Identity:
        """The key and the time that the model gives the table, unless the request names a key."""
        request, known = self.request, {column_key(column.name): column.name for column in columns}
        if unknown := [item for item in request.key if column_key(item) not in known]:
            raise InvalidInput(
                self.say("no_such_key", key=unknown[0], columns=self.say.join(list(known.values())[:30]))
            )
        key, times = request.key, [column.name for column in columns if column.type in TIMES]
        for table_id, table in self.model.tables.items():
            if table.location(table_id) == (FILES_SCHEMA, name):
                stored_as = {field_id: item.column or field_id for field_id, item in table.dimensions.items()}
                key = key or table.key or [stored_as[item] for item in [table.counted_by] if item in stored_as]
                times.sort(key=lambda column: column != stored_as.get(table.time or ""))
        key = [known[column_key(item)] for item in key] if all(column_key(item) in known for item in key) else []
        if request.mode == "update" and not key:
            raise InvalidInput(self.say("needs_a_key", table=name))
        if request.mode == "replace_dates" and not times:
            raise InvalidInput(self.say("needs_a_date", table=name))
        return overlap.Identity(key, times[0] if times else None, [column.name for column in in_files])

    async def _rows(self, typed: Table, first: int) -> AsyncIterator[bytes]:
        total, done, reported = sum(typed.rows), 0, 0.0
        async for chunk in self.reader.rows(typed, first):
            done += chunk.count(b"\n")
            if time.monotonic() > reported + _REPORT_EVERY:
                reported = time.monotonic()
                await self.report(Progress(stage="copying", rows_done=min(done, total), rows=total))
            yield chunk
            await asyncio.sleep(0)


def _label(part: Part) -> str:
    return f"{part.file} ({part.sheet})" if part.sheet else part.file
