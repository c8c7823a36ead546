"""Ids that one file writes with leading zeros and another without, as a spreadsheet does when it saves them."""

from leadline.analysis.language import Say
from leadline.contracts.errors import NeedsChoice
from leadline.contracts.files import Choice
from leadline.query.files.tables import PART, Rows, quoted


async def require_one_spelling(rows: Rows, columns: list[str], numeric: list[str], say: Say) -> None:
    """Of these columns of text. Those that are `numeric` were stored as numbers until now."""
    if not columns:
        return
    padded = ", ".join(f"bool_or({name} LIKE '0%' AND {name} ~ '^0[0-9]+$')" for name in map(quoted, columns))
    [have_zeros] = await rows.files.fetch(f"SELECT {padded} FROM {rows.all(columns)} old")
    for column in (column for column, has_zeros in zip(columns, have_zeros, strict=True) if has_zeros):
        name = quoted(column)
        # Two spellings within one file, or within the stored rows, are meant.
        spellings = await rows.files.fetchrow(
            f"""SELECT min(first), max(first) FROM (
                    SELECT ltrim({name}, '0') AS number, min({name}) AS first, max({name}) AS last
                    FROM {rows.all([column])} old WHERE {name} ~ '^[0-9]+$'
                    GROUP BY 1, greatest({PART}, {rows.first - 1})) spelled
                GROUP BY number HAVING min(first) <> max(first) AND bool_and(first = last) LIMIT 1"""
        )
        if spellings:
            kinds = ["integer", "text"] if column in numeric or not rows.stored else ["text"]
            values = {"column": column, "a": spellings[0], "b": spellings[1]}
            choices = [Choice(label=say(f"ids_as_{k}", **values), options={"types": {column: k}}) for k in kinds]
            raise NeedsChoice(
                say("two_spellings" if kinds[1:] else "two_spellings_of_text", **values),
                choices=[choice.model_dump() for choice in choices],
            )
