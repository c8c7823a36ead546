"""Whether new rows repeat stored ones, or one another's. Rows are only ever compared across files."""

from dataclasses import dataclass, field
from typing import NoReturn

from leadline.analysis.language import Say
from leadline.contracts.errors import NeedsChoice
from leadline.contracts.files import Choice, FileColumn, LoadOptions, Mode
from leadline.query.files import origins
from leadline.query.files.days import Days
from leadline.query.files.reading.words import role_of
from leadline.query.files.tables import PART, STAGED, Rows, listed, same


@dataclass
class Overlap:
    rows: Rows
    options: LoadOptions
    say: Say
    key: list[str]
    days: Days | None
    columns: list[FileColumn]
    """Those that all the files, and the table, have."""
    added: list[str]
    """The columns that are filled from names."""
    _doubted: list[str] = field(default_factory=list)
    """A key of the model's that may only identify a row of one day or of one file."""

    async def require_settled(self) -> None:
        """Raises `NeedsChoice` unless the mode can neither lose a row nor double one."""
        mode = self.options.mode
        if self.rows.stored and self.key and not self.options.key:
            await self._test_key()
        if mode in ("update", "replace_dates"):
            if reason := await self._obstacle(mode):
                await self._ask([reason])
        elif found := await self._found():
            await self._ask(found)
        if mode != "update":
            await self._require_names_settled()
        if mode == "replace_dates":
            await self._require_part_days_settled()
        await self._require_unmatched_settled()

    def replaced(self) -> list[str]:
        """The conditions under which the row `old`, stored or staged, gives way to those of a later file."""
        options = self.options
        conditions = [self._unmatched()] if options.unmatched == "replace" else []
        if self.days and options.mode == "replace_dates":
            conditions.append(self.days.covered(whole=options.part_days == "replace"))
        if options.mode == "update":
            conditions.append(f"EXISTS (SELECT FROM {STAGED} new WHERE {same(self.key)} AND new.{PART} > old.{PART})")
        return conditions

    async def _found(self) -> list[str]:
        found = [self._doubt()] if self._doubted else []
        if keys := await self._shared_keys():
            found.append(self._about("keys", rows=f"{keys:,}", key=", ".join(self.key)))
        if self.days and (days := await self.days.shared()):
            found.append(self._about("days" if days[1:] else "a_day", days=len(days), first=days[0], last=days[-1]))
        return found or list(filter(None, [await self._same_names() or await self._same_rows()]))

    def _matched_by(self) -> list[list[str]]:
        """The sets of columns by which this mode would know a row that comes again."""
        mode, days = self.options.mode, [self.days.column] if self.days else []
        ways = [self.key] if mode == "update" else [days] if mode == "replace_dates" and self.options.key else None
        return list(filter(None, ways or [self.key, days]))

    def _unmatched(self) -> str:
        """Whether the row `old` has nothing to be known by, should a later file have it with a date or a key."""
        blanks = [f"NOT ({listed(columns, 'old')}) IS NOT NULL" for columns in self._matched_by()] or ["false"]
        return " AND ".join([*blanks, self.days.followed() if self.days else f"old.{PART} < {max(self.rows.new)}"])

    def _about(self, what: str, **values: object) -> str:
        return self.say(f"overlap_of_{what}" if self.rows.stored else f"among_files_{what}", **values)

    def _doubt(self) -> str:
        return self.say("key_in_doubt", key=", ".join(self._doubted))

    async def _test_key(self) -> None:
        """A key drafted from one day's rows, or from one region's, comes again in the next file."""
        rows, days, key = self.rows, self.days, listed(self.key)
        if not await self._shared_keys():
            return
        day = days.day("old") if days else "0"
        spread = f"min({day}) < max({day})"
        groups = f"old WHERE ({key}) IS NOT NULL GROUP BY {key}"
        if await rows.any(f"{rows.stored} {groups} HAVING {spread} OR min({PART}) < max({PART})") or await rows.any(
            f"{STAGED} {groups}, {PART} HAVING {spread}"
        ):
            self.key = []
        elif days and await rows.any(f"{rows.stored} old JOIN {STAGED} new ON {same(self.key)} AND {days.apart()}"):
            self._doubted, self.key = self.key, []

    async def _shared_keys(self, kept: str = "true") -> int:
        if not self.key:
            return 0
        stored = f"SELECT FROM {self.rows.stored} old WHERE {same(self.key)} AND {kept}"
        count = await self.rows.count(f"{STAGED} new WHERE EXISTS ({stored})") if self.rows.stored else 0
        if count or len(self.rows.new) == 1:
            return count
        return await self.rows.repeats(self.key, f"({listed(self.key)}) IS NOT NULL AND {kept}", STAGED)

    async def _same_names(self) -> str:
        if self.days or self.key or not self.rows.stored or origins.NAME not in self.added:
            return ""
        again = f"SELECT {origins.NAME} FROM {STAGED} INTERSECT SELECT {origins.NAME} FROM {self.rows.stored}"
        name = await self.rows.files.fetchval(again)
        return self.say("overlap_of_names", name=name) if name else ""

    async def _same_rows(self) -> str:
        rows, names, count = self.rows, [column.name for column in self.columns], 0
        if self.key:
            count = await rows.repeats([*names, *self.key], f"NOT ({listed(self.key)}) IS NOT NULL")
        elif self.days:
            count = await self._repeats_in_other_periods()
            if not count and self.days.may_meet:
                count = await rows.repeats([*names, self.days.column], self.days.met())
        elif (count := await rows.repeats(names)) and not rows.stored and origins.are_periods([*rows.new.values()]):
            count = 0 if await self._are_reports(names) else count
        return self._about("rows", rows=f"{count:,}") if count else ""

    async def _repeats_in_other_periods(self) -> int:
        """The date in a name may only say when everything so far was exported."""
        if not self.days or self.days.column not in self.added:
            return 0
        names = [column.name for column in self.columns] + [origins.NAME] * (origins.NAME in self.added)
        count = await self.rows.repeats(names)
        return 0 if not count or await self._are_reports(names) else count

    async def _are_reports(self, names: list[str]) -> bool:
        """Whether each file lists each thing once, and most things with other figures than the file before."""
        figures = self._figures()
        things, whole = listed(name for name in names if name not in figures) or "true", f"ROW({listed(names)})"
        compared = f"""SELECT {PART}, lag({PART}) OVER thing AS before, {whole} AS whole, lag({whole}) OVER thing AS was
                       FROM {self.rows.all(names)} old WINDOW thing AS (PARTITION BY {things} ORDER BY {PART})"""
        return not await self.rows.any(
            f"""({compared}) old WHERE before IS NOT NULL AND {PART} >= {self.rows.first} GROUP BY {PART}
                HAVING bool_or(before = {PART}) OR avg((whole = was)::int) >= 0.5"""
        )

    async def _obstacle(self, mode: Mode) -> str:
        """Why the mode would lose rows or double them, if it would."""
        rows, days, say = self.rows, self.days, self.say
        by = self.key if mode == "update" else [days.column] if days else []
        if not by:
            return self._doubt() if self._doubted else say("key_repeats")
        if mode == "update" or not days:
            blank = f"{rows.all(by)} old WHERE NOT ({listed(by)}) IS NOT NULL"
            in_several = await rows.any(f"{blank} HAVING min({PART}) < max({PART}) AND max({PART}) >= {rows.first}")
            return say("blanks_unmatched", columns=", ".join(by)) if in_several else ""
        kept = f"NOT {days.covered(whole=True)}"
        if not self.options.key and (keys := await self._shared_keys(kept)):
            return say("keys_on_other_days", rows=f"{keys:,}", key=", ".join(self.key))
        if days.may_meet and await self._are_copies(days, f"{kept} AND {days.day('old')} IS NOT NULL"):
            return say("copies_by_other_names")
        if not await days.shared() and (count := await self._repeats_in_other_periods()):
            return self._about("rows", rows=f"{count:,}")
        return ""

    async def _are_copies(self, days: Days, kept: str) -> bool:
        """Whether most of what stays of some file, on days that others have too, is in a new one as well."""
        names = [*(column.name for column in self.columns), days.column]
        compared = f"""SELECT {PART}, max({PART}) OVER (PARTITION BY {listed(names)}) AS latest
                       FROM {self.rows.all(names)} old WHERE {days.met()} AND {kept}"""
        is_copied = f"latest > {PART} AND latest >= {self.rows.first}"
        return await self.rows.any(f"({compared}) old GROUP BY {PART} HAVING avg(({is_copied})::int) > 0.5")

    async def _require_part_days_settled(self) -> None:
        """A file that starts at noon may be all there is of that day, or only the afternoon."""
        if self.options.part_days or not self.days or not (count := await self.days.beyond_ends()):
            return
        self._ask_to_keep(
            "part_days",
            ["keep", "replace"] if await self.days.shared() else ["keep"],
            self.say("part_days", table=self.rows.table, rows=f"{count:,}", column=self.days.column),
        )

    async def _require_unmatched_settled(self) -> None:
        """A pending payment has no date in one export, and has one in the next."""
        columns = [column for way in self._matched_by() for column in way]
        if self.options.unmatched or not columns:
            return
        count = await self.rows.count(f"{self.rows.all(columns)} old WHERE {self._unmatched()}")
        if count and await self._may_have_come_again(columns):
            found = self.say("rows_unmatched", rows=f"{count:,}", columns=self.say.join(columns, "or"))
            self._refuse_a_replacement([found])
            self._ask_to_keep(
                "unmatched", ["keep", "replace"], self.say("unmatched", table=self.rows.table, found=found)
            )

    async def _may_have_come_again(self, blank: list[str]) -> bool:
        """Among files for periods that follow one another, it takes the row's figures, or a value that only it had."""
        rows, figures = self.rows, self._figures()
        if self.options.mode not in ("auto", "replace") or not origins.are_periods([*rows.parts.values()]):
            return True
        if not rows.stored and len({part.file for part in rows.new.values()}) == 1:
            return False  # A workbook's sheets were saved at one moment.

        def later(columns: list[str]) -> str:
            return f"EXISTS (SELECT FROM {STAGED} new WHERE {same(columns)} AND new.{PART} > old.{PART})"

        unmatched = f"old WHERE {self._unmatched()}"
        for test in (f"NOT ({listed(figures, 'old')}) IS NOT NULL", later(figures)):
            if not figures or await rows.any(f"{rows.all([*blank, *figures])} {unmatched} AND {test}"):
                return True
        for name in (column.name for column in self.columns if column.name not in blank):
            counted = f"""(SELECT *, count(*) OVER (PARTITION BY {PART}, {listed([name])}) AS "#alike"
                           FROM {rows.all([*blank, name])} old)"""
            if await rows.any(f'{counted} {unmatched} AND "#alike" = 1 AND {later([name])}'):
                return True
        return False

    def _figures(self) -> list[str]:
        return [c.name for c in self.columns if c.type in ("integer", "number") and not role_of(c.name).label]

    async def _require_names_settled(self) -> None:
        if self.days and not self.options.separate and (parts := await self.days.strangers()):
            found = self.say("days_by_other_names", files=self.say.join(map(origins.label_of, parts)))
            self._refuse_a_replacement([found])
            raise NeedsChoice(
                self.say("separate", table=self.rows.table, found=found),
                choices=[Choice(label=self.say("are_separate"), options={"separate": True}).model_dump()],
            )

    def _ask_to_keep(self, option: str, ways: list[str], message: str) -> NoReturn:
        choices = [Choice(label=self.say(f"{option}_{way}"), options={option: way}) for way in ways]
        raise NeedsChoice(message, choices=[choice.model_dump() for choice in choices])

    def _refuse_a_replacement(self, found: list[str]) -> None:
        """A conversation's attachment comes this way, so the choices are among the options that it can have."""
        if self.options.mode != "replace":
            return
        say, parts = self.say, self.rows.new.values()
        sheets = [part.sheet for part in parts if part.sheet] if len({part.file for part in parts}) == 1 else []
        choices = [Choice(label=say("only_sheet", sheet=name), options={"sheets": [name]}) for name in sheets[:12]]
        choices.append(Choice(label=say("mode_add"), options={"again": True}))
        about = {"table": self.rows.table, "file": self.rows.new[self.rows.first].file, "found": say.join(found)}
        raise NeedsChoice(
            say("overlap_of_sheets" if sheets else "overlap_in_replacement", **about),
            choices=[choice.model_dump() for choice in choices],
        )

    async def _ask(self, found: list[str]) -> NoReturn:
        say, table = self.say, self.rows.table
        self._refuse_a_replacement(found)
        modes = {
            "update": await self._shared_keys() and not await self._obstacle("update"),
            "replace_dates": self.days and await self.days.shared() and not await self._obstacle("replace_dates"),
            "add": True,
            "replace": self.rows.stored,
        }
        choices = [
            Choice(label=say(f"mode_{mode}", key=", ".join(self.key), table=table), options={"mode": mode})
            for mode in modes
            if modes[mode]
        ]
        options = "; ".join(f"{choice.label} (--mode {choice.options['mode']})" for choice in choices)
        message = say("overlap", table=table, found=say.join(found), options=options)
        raise NeedsChoice(
            message if modes["update"] else f"{message} {say('or_give_a_key')}",
            choices=[choice.model_dump() for choice in choices],
        )
