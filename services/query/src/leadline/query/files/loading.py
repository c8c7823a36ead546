"""A load: from the tables found in some files to rows in the project's own, all in one transaction."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from uuid import UUID

from leadline.analysis.language import Say
from leadline.contracts.errors import InvalidInput, NeedsChoice
from leadline.contracts.files import Choice, FileColumn, Load, LoadedPart, LoadRequest, Progress
from leadline.query.files import history, origins
from leadline.query.files.days import Days
from leadline.query.files.grouping import Group, find_table, group, table_name
from leadline.query.files.overlap import Overlap
from leadline.query.files.padding import require_one_spelling
from leadline.query.files.reading.messages import Misjudged
from leadline.query.files.reading.names import column_key
from leadline.query.files.reading.reader import Part, Reader, Table
from leadline.query.files.tables import STAGED, TIMES, Rows, empty_text_columns, live, read_tables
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
        groups = group(self._unseen(parts, earlier, stored), self.request, stored)
        for each in groups:
            self._require_a_table(each)
        for each in groups:
            own = [load for load in earlier if load.table_name == each.table]
            attempt = partial(self._load, files, login, each, stored.get(each.table, []), own)
            try:
                async with files.transaction():
                    loads.append(await attempt())
            except Misjudged:
                loads.append(await attempt())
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
                self.notes.append(
                    self.say("same_as_another", file=origins.label_of(part), other=origins.label_of(first))
                )
        if before:
            load, key = seen[self._digest(before[0])], "loaded_before" if len(before) == 1 else "several_loaded_before"
            values = {
                "file": origins.label_of(before[0]),
                "more": len(before) - 1,
                "load": load.load_id,
                "table": load.table_name,
            }
            self.notes.append(self.say(key, **values))
        return list(fresh.values())

    def _require_a_table(self, each: Group) -> None:
        """`orders final.csv` may be more of `orders`, and `budget.csv` is not more of `actual`."""
        if each.alike and self.request.mode != "replace":
            labels = {other: self.say("into_stored", table=other) for other in each.alike[:5]}
            labels[each.table] = self.say("into_new", table=each.table)
            raise NeedsChoice(
                self.say("which_table", file=origins.label_of(each.parts[0]), stored=each.alike[0], table=each.table),
                choices=[Choice(label=labels[t], options={"tables": {each.table: t}}).model_dump() for t in labels],
            )

    async def _load(
        self, files: Connection, login: str, each: Group, existing: list[FileColumn], earlier: list[history.Earlier]
    ) -> Load:
        mode, name, say = self.request.mode, each.table, self.say
        stored = [] if mode == "replace" else existing
        conventions = {key: value for load in earlier for key, value in load.conventions.items()}
        known_origins = conventions.pop(_ORIGIN, "").split()
        own = [column for column in stored if column.name not in {*known_origins} & {*origins.ADDED}]
        self._require_same_columns(each, [column.name for column in own], bool(stored))
        untyped = await empty_text_columns(files, name, own)
        typed = await self.reader.type(each.parts, [column for column in own if column not in untyped], conventions)
        spellings = {column_key(column.name): column.name for column in untyped}
        for column in typed.columns:
            column.name = spellings.get(column_key(column.name), column.name)
        from_names, known_origins = origins.origins(each.parts, typed.columns, known_origins if stored else None)
        load_id, first = await history.next_numbers(files)
        parts = [LoadedPart(file=p.file, sheet=p.sheet, rows=n) for p, n in zip(each.parts, typed.rows, strict=True)]
        writer = Writer(files, login, load_id, name, typed.columns, stored, say, list(typed.notes))
        await files.execute(f"SET LOCAL DateStyle = ISO, {'DMY' if typed.is_day_first else 'MDY'}")
        await writer.stage(self._rows(typed, first), first, from_names)
        await self.report(Progress(stage="checking"))
        (key, time_column), added, removed = self._identity(name, writer.columns), sum(typed.rows), 0
        if stored or len(parts) > 1:
            await files.execute(f"ANALYZE {STAGED}")
            if stored:
                await writer.fit_columns()
            before = [load.parts for load in earlier if stored]
            rows = Rows(files, name, live(name) if stored else None, dict(enumerate(parts, first)), before)
            await self._require_one_spelling(rows, typed.columns, stored)
            if mode != "add" and not (mode == "replace" and self.request.again):
                lists = [part.columns for part in each.parts] + [[column.name for column in own]] * bool(stored)
                shared = set.intersection(*({*map(column_key, names)} for names in lists))
                common = [column for column in typed.columns if column_key(column.name) in shared]
                is_year, are_separate = time_column == origins.YEAR, self.request.separate
                days = await Days.read(rows, time_column, is_year, are_separate) if time_column else None
                overlap = Overlap(rows, self.request, say, key, days, common, [o.column.name for o in from_names])
                dropped, removed = await self._make_room(overlap, writer, each)
                added -= dropped
        if stored:
            await writer.join_table(key if mode == "update" and removed else [])
        else:
            removed = await writer.become_table(bool(existing))
            writer.notes += [say("origin_column", column=origin.column.name) for origin in from_names]
        load = Load(
            load_id=load_id,
            table=name,
            action="create" if not existing else "add" if mode == "auto" else mode,
            parts=parts,
            columns=writer.columns,
            rows_added=added,
            rows_removed=removed,
            set_aside=typed.set_aside,
            notes=writer.notes,
            user_id=self.user_id,
            at=datetime.now(UTC),
        )
        settled = typed.conventions | self.request.model_dump(include={"date_order", "decimal"}, exclude_none=True)
        settled |= {_ORIGIN: " ".join(known_origins)}
        await history.record(files, load, self.call_id, first, list(map(self._digest, each.parts)), settled)
        return load

    async def _make_room(self, overlap: Overlap, writer: Writer, each: Group) -> tuple[int, int]:
        """Returns how many rows gave way: of the load's own, and of the stored ones."""
        await overlap.require_settled()
        # The stored rows go first, while every file still has all the rows that say what it covers.
        removed = await writer.take_out(overlap.replaced()) if writer.stored else 0
        return await writer.keep_latest(overlap.replaced()) if len(each.parts) > 1 else 0, removed

    async def _require_one_spelling(self, rows: Rows, columns: list[FileColumn], stored: list[FileColumn]) -> None:
        chosen = set(map(column_key, self.request.types))
        texts = [column.name for column in columns if column.type == "text" and column_key(column.name) not in chosen]
        await require_one_spelling(rows, texts, [c.name for c in stored if c.type == "integer"], self.say)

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
                    self.say("other_columns", file=origins.label_of(part), table=each.table, **names),
                    choices=[choice.model_dump() for choice in choices],
                )

    def _identity(self, name: str, columns: list[FileColumn]) -> tuple[list[str], str | None]:
        """The key and the time that the model gives the table, unless the request names a key."""
        request, known = self.request, {column_key(column.name): column.name for column in columns}
        if unknown := [item for item in request.key if column_key(item) not in known]:
            raise InvalidInput(
                self.say("no_such_key", key=unknown[0], columns=self.say.join(list(known.values())[:30]))
            )
        key, times = request.key, [column.name for column in columns if column.type in TIMES]
        times += [column.name for column in columns if (column.name, column.type) == (origins.YEAR, "integer")]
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
        return key, times[0] if times else None

    async def _rows(self, typed: Table, first: int) -> AsyncIterator[bytes]:
        total, done, reported = sum(typed.rows), 0, 0.0
        async for chunk in self.reader.rows(typed, first):
            done += chunk.count(b"\n")
            if time.monotonic() > reported + _REPORT_EVERY:
                reported = time.monotonic()
                await self.report(Progress(stage="copying", rows_done=min(done, total), rows=total))
            yield chunk
            await asyncio.sleep(0)
