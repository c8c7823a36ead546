"""Whether new rows repeat stored ones, or one another's. Rows are only ever compared across files."""

from dataclasses import dataclass
from itertools import pairwise

from leadline.analysis.language import Say
from leadline.contracts.errors import NeedsChoice
from leadline.contracts.files import Choice, Mode
from leadline.query.files.tables import PART, listed, quoted
from leadline.runtime.database import Connection

STAGED = "staged"


@dataclass(frozen=True)
class Identity:
    """What makes two rows of a table the same."""

    key: list[str]
    time: str | None
    columns: list[str]

    def of(self, mode: Mode, table: str) -> list[str]:
        if mode == "replace_dates":
            return [f"{table}.{quoted(self.time or '')}::date"]
        return [f"{table}.{quoted(column)}" for column in self.key]

    def same(self, mode: Mode, a: str, b: str) -> str:
        return " AND ".join(f"{x} = {y}" for x, y in zip(self.of(mode, a), self.of(mode, b), strict=True))


async def require_none(
    files: Connection, name: str, stored: str | None, identity: Identity, has_parts: bool, say: Say
) -> None:
    found = await _with_stored(files, stored, identity, say) if stored else []
    if not found and has_parts and (repeated := await among_parts(files, identity)):
        found = [say("overlap_among_files", rows=f"{repeated:,}")]
    if not found:
        return
    modes = {"update": identity.key, "replace_dates": identity.time, "add": True, "replace": stored}
    key = ", ".join(identity.key)
    choices = [
        Choice(label=say(f"mode_{mode}", key=key, table=name), options={"mode": mode}) for mode in modes if modes[mode]
    ]
    options = "; ".join(f"{choice.label} (--mode {choice.options['mode']})" for choice in choices)
    message = say("overlap", table=name, found=say.join(found), options=options)
    raise NeedsChoice(
        message if identity.key else f"{message} {say('or_give_a_key')}", choices=[c.model_dump() for c in choices]
    )


async def _with_stored(files: Connection, stored: str, identity: Identity, say: Say) -> list[str]:
    def matching(mode: Mode) -> str:
        return f"FROM {STAGED} new WHERE EXISTS (SELECT FROM {stored} old WHERE {identity.same(mode, 'new', 'old')})"

    found = []
    if identity.key and (rows := await files.fetchval(f"SELECT count(*) {matching('update')}")):
        found.append(say("overlap_of_keys", rows=f"{rows:,}", key=", ".join(identity.key)))
    if identity.time:
        [day] = identity.of("replace_dates", "new")
        [[days, first, last]] = await files.fetch(
            f"SELECT count(DISTINCT {day}), min({day})::text, max({day})::text {matching('replace_dates')}"
        )
        if days:
            found.append(say("overlap_of_days" if days > 1 else "overlap_of_a_day", days=days, first=first, last=last))
    elif not identity.key:
        columns = listed(identity.columns)
        both = f"SELECT {columns} FROM {STAGED} INTERSECT ALL SELECT {columns} FROM {stored}"
        if rows := await files.fetchval(f"SELECT count(*) FROM ({both}) repeated"):
            found.append(say("overlap_of_rows", rows=f"{rows:,}"))
    return found


async def among_parts(files: Connection, identity: Identity) -> int:
    """Sharing dates is not enough here: there may be a file for each region."""
    if identity.time and not identity.key:
        time = quoted(identity.time)
        spans = await files.fetch(f"SELECT min({time}), max({time}) FROM {STAGED} GROUP BY {PART} ORDER BY 1")
        if all(a[1] and b[0] and a[1] < b[0] for a, b in pairwise(spans)):
            return 0
    same = listed(identity.key or identity.columns)
    known = " AND ".join(f"{quoted(column)} IS NOT NULL" for column in identity.key) or "true"
    repeated: int = await files.fetchval(
        f"""SELECT count(*) FROM (
                SELECT FROM {STAGED} WHERE {known} GROUP BY {same} HAVING min({PART}) <> max({PART})) repeated"""
    )
    return repeated
