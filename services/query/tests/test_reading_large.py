"""A large file is typed from some of its rows. Whatever the others hold, the outcome is that of reading them all."""

from datetime import datetime, timedelta

import pytest

from leadline.contracts.errors import InvalidFile
from support.reading import read
from support.stack import unique

ROWS = 110_000
ODD = 70_000


def large(odd, day="2024-03-04"):
    rows = [f"{number},{day},a product with a long name,{number % 9}" for number in range(ROWS)]
    rows[ODD] = odd
    return "\n".join(["order_id,day,product,amount", *rows, ""])


@pytest.mark.parametrize(
    ("odd", "amount", "kind"),
    [
        ("7,2024-03-04,pen,2.5", "2.5", "number"),
        ("7,2024-03-04,pen,n/a", "", "integer"),
        ("7,2024-03-04,pen,some", "some", "text"),
        ('7,2024-03-04,"pen,\nink",3', "3", "integer"),
    ],
)
async def test_one_value_amid_the_rows_has_its_say(odd, amount, kind):
    result = await read(large(odd))

    assert (result.types["amount"], result["amount"][ODD], result.table.rows) == (kind, amount, [ROWS])


async def test_the_one_date_that_tells_the_order_is_found():
    result = await read(large("7,25/04/2024,pen,1", day="03/04/2024"))

    assert set(result["day"]) == {"2024-04-03", "2024-04-25"}


@pytest.mark.parametrize("label", ["Total", ""])
async def test_a_total_amid_the_rows_is_set_aside(label):
    result = await read(large(f"7,2024-03-04,{label},{sum(n % 9 for n in range(ODD))}"), unclear_rows="totals")

    assert [line for line, _ in result.aside] == [ODD + 2]


@pytest.mark.parametrize(
    ("name", "usual", "late", "stored"),
    [
        ("customer_id", ["17850.0"], "guest", {"17850", "guest"}),
        ("amount", ["1.234", "2,5"], "7,5 €", {"1234", "2.5", "7.5"}),
    ],
)
async def test_a_late_word_or_unit_leaves_the_rows_before_it_read_as_they_were(name, usual, late, stored):
    cells = [*usual * 10, *usual[:1] * 60_000, late, *usual]

    result = await read("\n".join([f"product;{name}", *(f"pen;{cell}" for cell in cells)]))

    assert set(result[name]) == stored


async def test_a_shifted_row_is_refused_by_its_line():
    with pytest.raises(InvalidFile, match=f"line {ODD + 2}"):
        await read(large("7,2024-03-04,pen,ink,1"))


async def test_a_load_that_starts_over_stores_each_row_once(admin):
    project, files = unique("large"), {"people.csv": "id,name\n1,a\n", "t.csv": large("7,2024-03-04,pen,0.5")}

    loaded = await admin.load(project, files)

    total = sum(n % 9 for n in range(ROWS) if n != ODD) + 0.5
    assert [(load["load_id"], load["rows_added"]) for load in loaded["loads"]] == [(1, 1), (2, ROWS)]
    assert await admin.rows(project, "SELECT count(*), sum(amount) FROM t") == [[ROWS, total]]


@pytest.mark.parametrize(
    "layouts",
    [
        ("%d/%m/%Y", "%d.%m.%Y %H:%M", "%Y/%m/%d"),
        ("%-m/%-d/%Y", "%m-%d-%Y %H:%M:%S", "%Y-%m-%d"),
        ("%m/%d/%Y 00:00", "%-d.%-m.%Y %-H:%M", "%d-%m-%Y"),
    ],
)
async def test_dates_that_copy_reads_itself_are_stored_as_they_were_meant(admin, layouts):
    project, moments = unique("dates"), [datetime(2023, 12, 25) + timedelta(minutes=67 * n) for n in range(20_000)]
    rows = (",".join([f"d{moment:%Y%m%d}", *map(moment.strftime, layouts)]) for moment in moments)

    await admin.load(project, {"t.csv": "\n".join(["meant,a,b,c", *rows])})

    is_right = " AND ".join(f"meant = 'd' || to_char({name}, 'YYYYMMDD')" for name in "abc")
    assert await admin.rows(project, f"SELECT count(*) FROM t WHERE {is_right}") == [[20_000]]
