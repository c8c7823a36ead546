"""One table's new rows: copied into a table of their own, then made the table or merged into it."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from leadline.analysis.language import Say
from leadline.contracts.errors import InvalidInput
from leadline.contracts.files import FileColumn
from leadline.query.compile.sql import constant
from leadline.query.files.history import publish
from leadline.query.files.origins import Origin
from leadline.query.files.stores import HISTORY
from leadline.query.files.tables import PART, STAGED, TYPES, count_of, listed, live, quoted, replaced_by, same
from leadline.query.sources.federated import PART_COLUMN
from leadline.runtime.database import Connection


@dataclass
class Writer:
    files: Connection
    login: str
    load_id: int
    table: str
    columns: list[FileColumn]
    stored: list[FileColumn]
    """Empty unless the rows join others."""
    say: Say
    notes: list[str] = field(default_factory=list)

    async def stage(self, rows: AsyncIterator[bytes], first_part: int, origins: list[Origin]) -> None:
        copied = [*(column.name for column in self.columns), PART_COLUMN]
        definitions = [f"{quoted(column.name)} {TYPES[column.type]}" for column in self.columns]
        for origin in origins:
            column, labels = origin.column, origin.values
            values = ", ".join(constant(label).sql("postgres") if label else "NULL" for label in labels)
            of_part = f"(ARRAY[{values}]::{TYPES[column.type]}[])[{PART} - {first_part - 1}]"
            definitions.append(f"{quoted(column.name)} {TYPES[column.type]} GENERATED ALWAYS AS ({of_part}) STORED")
            self.columns = [*self.columns, column]
        kind = "UNLOGGED TABLE" if self.stored else "TABLE"
        await self.files.execute(f"CREATE {kind} {STAGED} ({', '.join(definitions)}, {PART} integer)")
        await self.files.copy_to_table(STAGED, source=rows, columns=copied, format="csv", freeze=True)
        for origin in origins:
            await self.files.execute(f"ALTER TABLE {STAGED} ALTER {quoted(origin.column.name)} DROP EXPRESSION")

    async def fit_columns(self) -> None:
        known = {column.name: column.type for column in self.stored}
        changes = []
        for column in self.columns:
            if column.name not in known:
                changes.append(f"ADD {quoted(column.name)} {TYPES[column.type]}")
                self.notes.append(self.say("column_added", column=column.name))
            elif known[column.name] == "text" and column.type != "text":
                # Only one with no values yet can leave text.
                changes.append(f"ALTER {quoted(column.name)} TYPE {TYPES[column.type]} USING NULL")
            elif known[column.name] != column.type:
                changes.append(f"ALTER {quoted(column.name)} TYPE {TYPES[column.type]}")
                before, after = (self.say(f"type_{name}") for name in (known[column.name], column.type))
                self.notes.append(self.say("column_widened", column=column.name, before=before, after=after))
        if changes:
            await self.files.execute(f"ALTER TABLE {live(self.table)} {', '.join(changes)}")

    async def keep_latest(self, conditions: list[str]) -> int:
        """Among the files of one load, the later one stands. Returns how many rows gave way."""
        dropped = 0
        for condition in conditions:
            dropped += count_of(await self.files.execute(f"DELETE FROM {STAGED} old WHERE {condition}"))
        if dropped:
            self.notes.append(self.say("later_file_stands", rows=f"{dropped:,}"))
        return dropped

    async def become_table(self, replaces: bool) -> int:
        """Returns how many rows were replaced."""
        removed, replaced = 0, replaced_by(self.load_id)
        # A tenth of the usual sample serves the draft, and autovacuum takes a whole one soon after the commit.
        await self.files.execute(
            f"SET LOCAL default_statistics_target = 10; ANALYZE {STAGED}; RESET default_statistics_target"
        )
        if replaces:
            removed = await self.files.fetchval(f"SELECT count(*) FROM {live(self.table)}")
            await self.files.execute(
                f"""ALTER TABLE {live(self.table)} RENAME TO "#moving";
                    ALTER TABLE {live("#moving")} SET SCHEMA {HISTORY}; ALTER TABLE "#moving" RENAME TO {replaced}"""
            )
        await publish(self.files, STAGED, self.table, self.login)
        return removed

    async def take_out(self, conditions: list[str]) -> int:
        """Returns how many stored rows gave way."""
        table, replaced, removed = live(self.table), replaced_by(self.load_id), 0
        await self.files.execute(f"CREATE TABLE {replaced} (LIKE {table})")
        for condition in conditions:
            gone = f"WITH gone AS (DELETE FROM {table} old WHERE {condition} RETURNING *)"
            removed += count_of(await self.files.execute(f"{gone} INSERT INTO {replaced} TABLE gone"))
        if not removed:
            await self.files.execute(f"DROP TABLE {replaced}")
        return removed

    async def join_table(self, updated_by: list[str]) -> None:
        """`updated_by` is the key by which rows were taken out, if any were."""
        table, replaced = live(self.table), replaced_by(self.load_id)
        own = [column.name for column in self.columns]
        absent = [column.name for column in self.stored if column.name not in own]
        targets, values, source = listed(own), listed(own, "new"), f"{STAGED} new"
        if absent and updated_by:
            await self._require_one_for_each_key(replaced, updated_by, absent)
            targets, values = f"{targets}, {listed(absent)}", f"{values}, {listed(absent, 'old')}"
            source += f" LEFT JOIN {replaced} old ON {same(updated_by)}"
            self.notes.append(self.say("columns_kept", columns=self.say.join(absent)))
        elif absent:
            self.notes.append(self.say("columns_absent", columns=self.say.join(absent)))
        await self.files.execute(
            f"""INSERT INTO {table} ({targets}, {PART}) SELECT {values}, new.{PART} FROM {source};
                DROP TABLE {STAGED}; ANALYZE {table}"""
        )

    async def _require_one_for_each_key(self, replaced: str, columns: list[str], absent: list[str]) -> None:
        key = listed(columns)
        for table in (replaced, STAGED):
            if await self.files.fetchval(f"SELECT true FROM {table} GROUP BY {key} HAVING count(*) > 1 LIMIT 1"):
                join = self.say.join
                raise InvalidInput(self.say("cannot_keep_columns", columns=join(absent), key=join(columns)))
