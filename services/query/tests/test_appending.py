"""Rows that a program adds to a loaded table."""

from datetime import UTC, date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
import yaml

from leadline.contracts.errors import InvalidInput
from leadline.contracts.files import FileColumn
from leadline.query.files.cells import typed
from support.stack import unique

SHANGHAI = ZoneInfo("Asia/Shanghai")


def cell(kind, value):
    return typed([{"a": value}], [FileColumn(name="a", type=kind)], {"a": SHANGHAI})[0][0]


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        ("integer", "9223372036854775807", 2**63 - 1),
        ("integer", 3.0, 3),
        ("number", 0.1, Decimal("0.1")),
        ("number", "1.23e20", Decimal("123000000000000000000")),
        ("text", 7, "7"),
        ("text", 1.5, "1.5"),
        ("text", " Zu\u0308rich ", "Z\u00fcrich"),
        ("text", " ", None),
        ("date", "2025-06-18", date(2025, 6, 18)),
        ("timestamp", "2025-06-18T20:00:00Z", datetime(2025, 6, 19, 4)),
        ("timestamp", "2025-06-18 20:00", datetime(2025, 6, 18, 20)),
        ("timestamptz", "2025-06-18T20:00:00", datetime(2025, 6, 18, 12, tzinfo=UTC)),
        ("boolean", None, None),
    ],
)
def test_a_value_keeps_its_meaning(kind, value, expected):
    assert cell(kind, value) == expected


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("integer", [1.5, True, 2**63, "1,000", "1e999", ""]),
        ("number", ["NaN", "Infinity", True, "1_000", "１"]),
        ("text", ["a\0", False]),
        ("date", ["today", "03/04/2025", "2025-06-18T23:00:00Z", 20250618, "2025-02-30"]),
        ("timestamptz", ["now", 1750000000, "20250618", "0001-01-01T00:00:00+08:00", "9999-12-31T23:59:59"]),
        ("boolean", ["false", 0]),
    ],
)
def test_a_value_that_would_need_a_guess_is_refused(kind, values):
    for value in values:
        with pytest.raises(InvalidInput, match="In row 1, 'a' must be"):
            cell(kind, value)


async def test_appended_rows_are_one_load_among_the_files(stack, admin):
    project = unique("p")
    await admin.load(project, {"sales.csv": "sale_id,Paid %\n1,10\n2,20\n"})
    [[store]] = await stack.sql("leadline", "SELECT name FROM query.file_stores WHERE project_id = $1", project)
    # As an earlier release left it.
    await stack.sql(store, "DROP TABLE leadline_history.batches")
    await stack.sql(store, "DELETE FROM _pogo_migration WHERE migration_id = '0003_batches'")

    async def append(**batches):
        batches = [{"id": id, "rows": [{"sale_id": n, "Paid %": 1} for n in keys]} for id, keys in batches.items()]
        return (await admin.attempt("append_rows", project_id=project, table="sales", batches=batches)).json()

    async def rows():
        [table] = (await admin.call("list_file_tables", project_id=project))["tables"]
        assert await admin.rows(project, "SELECT count(*) FROM sales") == [[table["rows"]]]
        return table["rows"]

    assert await append(a=[3, 4]) == {"rows_added": 2, "repeated": []}
    assert await append(a=[3, 4], b=[5]) == {"rows_added": 1, "repeated": ["a"]}
    assert [(await append(c=[6], d=keys))["code"] for keys in ([1], [6], ["x"])] == [*["conflict"] * 2, "invalid_input"]
    assert await rows() == 5
    await admin.load(project, {"sales.csv": "sale_id,Paid %\n10,10\n11,20\n"})
    await append(e=[12])
    loads = (await admin.call("list_loads", project_id=project))["items"]
    assert [load["rows_added"] for load in loads] == [1, 2, 3, 2]

    await admin.call("undo_load", project_id=project, load_id=loads[2]["load_id"])
    assert await rows() == 5
    assert (await append(a=[3, 4]))["rows_added"] == 2
    await admin.load(project, {"sales.csv": "sale_id,Paid %\n1,5\n2,6\n"}, mode="replace")
    assert (await append(f=[3]))["rows_added"] == 1 and await rows() == 3


async def append(admin, project, *rows):
    return await admin.attempt(
        "append_rows", project_id=project, table="sales", batches=[{"id": unique("b"), "rows": rows}]
    )


async def test_a_word_finds_appended_rows_however_they_spell_it(admin):
    project = unique("p")
    await admin.load(project, {"sales.csv": "city,amount\nBern,1\nBern,2\nBasel,4\nBasel,8\n"})
    assert (await admin.ask(project, "total amount in Bern"))["rows"] == [[3]]

    await append(admin, project, *({"city": city, "amount": 100} for city in ("Bern ", "BERN", "Thun", "thun")))

    assert (await admin.ask(project, "total amount in Bern"))["rows"] == [[203]]
    assert (await admin.ask(project, "total amount in Thun"))["rows"] == [[200]]
    assert "Row 2 is empty" in (await append(admin, project, {"amount": 1}, {})).text


async def test_an_appended_time_is_kept_in_the_zone_of_its_column(admin):
    project = unique("p")
    await admin.load(project, {"sales.csv": "sold_at,amount\n2025-06-18 10:00,1\n2025-06-18 11:00,2\n"})
    model = yaml.safe_load((await admin.call("get_semantic_model", project_id=project))["yaml"])
    model["tables"]["sales"]["dimensions"]["sold_at"]["stored_in"] = "UTC"
    model["time_zone"] = "Asia/Shanghai"
    await admin.call("apply_semantic_model", project_id=project, yaml=yaml.safe_dump(model))

    await append(admin, project, {"sold_at": "2025-06-18T18:00:00+08:00", "amount": 4})

    assert (await admin.ask(project, "total amount by day"))["rows"] == [["2025-06-18", 7]]


async def test_an_undo_does_not_bring_back_a_row_that_was_added_again(admin):
    project, head = unique("p"), "sale_id,day,amount\n1,2025-06-18,10\n2,2025-06-18,20\n"
    await admin.load(project, {"sales.csv": f"{head}3,2025-06-18,30\n"})
    await admin.load(project, {"sales.csv": head}, mode="replace_dates")
    await append(admin, project, {"sale_id": 3, "day": "2025-06-18", "amount": 30})

    assert "Load 3 changed" in (await admin.attempt("undo_load", project_id=project, load_id=2)).text
    assert await admin.rows(project, "SELECT count(*) FROM sales") == [[3]]
    for load_id in (3, 2):
        await admin.call("undo_load", project_id=project, load_id=load_id)
    assert await admin.rows(project, "SELECT sum(amount) FROM sales") == [[60]]
