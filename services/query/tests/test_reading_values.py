import random
from datetime import date, datetime, timedelta
from decimal import Decimal

import asyncpg
import pytest
from babel.dates import format_date
from babel.numbers import format_decimal, get_decimal_symbol
from hypothesis import given
from hypothesis import strategies as st

from leadline.contracts.errors import InvalidFile, NeedsChoice
from leadline.query.files.reading.dates import read_date
from leadline.query.files.reading.numbers import read_number
from leadline.query.files.reading.tally import Tally, form_of
from support.reading import columns, read

LOCALES = ["en_US", "de_DE", "fr_FR", "en_IN", "zh_CN", "sv_SE", "pt_BR", "ru_RU"]
SIGNS = ["-{}", "−{}", "({})", "{}-", "-${}", "$-{}", "(€ {})", "-{} EUR", "-{}元", "¥({})"]
DAYS = st.dates(date(1950, 1, 1), date(2049, 12, 31))


@given(st.decimals(0, 10**18, places=3), st.sampled_from(LOCALES), st.sampled_from(SIGNS))
def test_a_number_comes_back_exactly_from_any_locale(number, locale, sign):
    text, way = format_decimal(number, locale=locale), "comma" if get_decimal_symbol(locale) == "," else "point"

    assert Decimal(read_number(text, way)) == number
    assert Decimal(read_number(sign.format(text), way)) == -number
    assert Decimal(read_number(f"{text} %", way)) == number / 100
    assert Decimal(read_number(f"{number:,}".replace(",", "’"), "point")) == number
    assert way in (form_of(text).ways or [way])


@given(DAYS, st.sampled_from(["short", "medium", "long", "full"]), st.sampled_from(["en_US", "en_GB", "zh_CN"]))
def test_a_date_comes_back_from_any_locale(day, style, locale):
    order = "month_first" if locale == "en_US" else "day_first"

    assert read_date(format_date(day, style, locale), order) == day.isoformat()


@given(
    st.datetimes(datetime(1950, 1, 1), datetime(2049, 12, 31)),
    st.sampled_from(["%d.%m.%Y %H:%M:%S", "%Y%m%d%H%M%S", "%d-%b-%y %I:%M:%S %p", "%Y年%m月%d日%H时%M分%S秒"]),
)
def test_a_time_comes_back_from_any_layout(moment, layout):
    assert read_date(moment.strftime(layout), "day_first") == str(moment.replace(microsecond=0))


def test_only_real_days_are_passed_over_as_plain():
    tally = Tally("day", [])
    tally.add(["2024-01-01"], [1])
    texts = [f"{y}-{m:02}-{d:02}" for y in (1900, 2000, 2012, 2023, 2024, 2100) for m in range(14) for d in range(33)]

    assert [text for text in texts if tally.all_plain([text])] == [text for text in texts if read_date(text, "")]


CASES = {
    "price": (["$1,234.50", "($3.00)", "$0.10"], "number", ["1234.50", "-3.00", "0.10"]),
    "share": (["12%", "0.5%", "0"], "number", ["0.12", "0.005", "0"]),
    "mass": (["1.5E+3", "2e-2", "7"], "number", ["1500", "0.02", "7"]),
    "播放量": (["1.2万", "３００", "2亿"], "number", ["12000", "300", "200000000"]),
    "visits": (["1,200", "n/a", "#DIV/0!"], "integer", ["1200", "", ""]),
    "CustomerID": (["17850.0", "", "13047.0"], "integer", ["17850", "", "13047"]),
    "invoice_no": (["536365.0", "C536379", "7"], "text", ["536365", "C536379", "7"]),
    "branch": (["007", '="012"', "NULL"], "text", ["007", "012", ""]),
    "card": (["1234567890123456789", "1", "2"], "text", None),
    "phone": (["2095257564", "2095257565", "2095257566"], "text", None),
    "contact": (["13812345678", "15912345678", "18612345678"], "text", None),
    "section_no": (["1.0", "1.10", "1.1"], "text", None),
    "sku": (["1.23457E+18", "12", "13"], "text", None),
    "region": (["NA", "None", "EU"], "text", None),
    "fee": (["$5", "€6", "$7"], "text", None),
    "rate": (["12%", "15", "3%"], "text", None),
    "version": (["1.2.10", "1.3.11", "2.1.12"], "text", None),
    "ds": (["20161114", "20161115", "20161201"], "date", ["2016-11-14", "2016-11-15", "2016-12-01"]),
    "batch_id": (["20161114", "20161115", "20161201"], "integer", None),
    "revenue": (["20161114", "20161115", "20161201"], "integer", None),
    "日期": (["2016年11月14日", "2016/11/5", "2016.1.2"], "date", ["2016-11-14", "2016-11-05", "2016-01-02"]),
    "month": (["2024-01", "Feb 2024", "202403"], "date", ["2024-01-01", "2024-02-01", "2024-03-01"]),
    "ship_date": (["45355", "45356", ""], "date", ["2024-03-04", "2024-03-05", ""]),
    "response_time": (["45355", "45356", "45357"], "integer", None),
    "midnight": (["2024-03-04 00:00:00"] * 3, "date", ["2024-03-04"] * 3),
    "seen": (["3/14/24 12:05 AM", "", ""], "timestamp", ["2024-03-14 00:05:00", "", ""]),
    "sent": (["2024-03-04T10:00+0800", "", ""], "timestamptz", ["2024-03-04 10:00:00+08:00", "", ""]),
    "paid": (["TRUE", "false", ""], "boolean", None),
}


@pytest.fixture(scope="module")
async def cases():
    return await read(columns(**{name: values for name, (values, _, _) in CASES.items()}))


@pytest.mark.parametrize("name", CASES)
def test_a_column_gets_its_type_and_exact_values(cases, name):
    written, kind, values = CASES[name]

    assert (cases.types[name], cases[name]) == (kind, values or written)


def test_whatever_changes_meaning_is_noted(cases):
    for part in ("“12%” is stored as 0.12", "visits: cells read as empty: 2", "dropped digits", "fee is text", "45355"):
        assert part in cases.notes


async def test_postgresql_takes_the_rows(stack, shop, cases):
    types = {"integer": "bigint", "number": "numeric"}
    definition = ", ".join(f'"{name}" {types.get(kind, kind)}' for name, kind in cases.types.items())
    connection = await asyncpg.connect(stack.dsn("shop"))
    try:
        await connection.execute(f"CREATE TEMP TABLE copied ({definition}, part int)")
        await connection.copy_to_table("copied", source=memoryview(cases.copy), format="csv")
        row = await connection.fetchrow(
            "SELECT sum(price), count(visits), count(branch), max(ds), min(part) FROM copied"
        )
    finally:
        await connection.close()

    assert tuple(row) == (Decimal("1231.60"), 1, 2, date(2016, 12, 1), 1)


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
async def test_a_long_file_with_rare_oddities_comes_back_whole(delimiter, ending):
    chance, size = random.Random(1), 40_000
    names = ["Ann", "Émile", "李四"] + (['say "hi"', "Lee, 2.0"] if delimiter == "," else [])
    wanted = {
        "name": [chance.choice(names) for _ in range(size)],
        "user_id": [str(chance.randrange(10**5)) if row % 7 else "" for row in range(size)],
        "day": [str(date(2024, 1, 1) + timedelta(row % 366)) for row in range(size)],
        "amount": [f"{chance.randrange(-999, 999)}.{chance.randrange(10)}" for _ in range(size)],
        "count": [str(row) for row in range(size)],
    }
    wanted["name"][15_000], wanted["amount"][25_000], wanted["count"][35_000] = "two\nlines", "", "0.5"
    written = {name: list(values) for name, values in wanted.items()}
    written["user_id"] = [value and f"{value}.0" for value in wanted["user_id"]]
    written["name"][20_000], written["amount"][25_000] = f" {wanted['name'][20_000]} ", "n/a"

    result = await read(columns(delimiter, **written).replace("\r\n", ending))

    assert list(result.types.values()) == ["text", "integer", "date", "number", "number"]
    assert {name: result[name] for name in wanted} == wanted
    assert "line 25003" in result.notes


async def test_a_wide_row_with_one_odd_cell_does_not_stall_the_reading():
    rows = [",".join([value] * 60) for value in ["2.5", "2.0", "2"] * 1000]
    rows[1502] = rows[1502][:-1] + "n/a"

    result = await read("\n".join([",".join(f"c{n}" for n in range(60)), *rows]))

    assert (set(result.types.values()), result["c59"].index("")) == ({"number"}, 1502)


async def test_one_late_word_keeps_a_column_text_until_it_is_called_empty():
    amounts = [str(row) for row in range(60_000)]
    amounts[40_000] = "tbd"
    text = columns(item=["pen"] * len(amounts), amount=amounts)

    as_is, settled = await read(text), await read(text, empty=["TBD"])

    assert (as_is.types["amount"], as_is["amount"]) == ("text", amounts)
    assert "“tbd” (f1.csv, line 40002)" in as_is.notes
    assert (settled.types["amount"], settled["amount"][40_000]) == ("integer", "")
    with pytest.raises(InvalidFile, match="line 40002: “tbd” in the column amount is not a number"):
        await read(text, types={"Amount": "number"})


@pytest.mark.parametrize(
    ("text", "option", "readings"),
    [
        ("item,x\na,01/02/2024\n", "date_order", ["2024-02-01", "2024-01-02"]),
        ("名称,x\na,16/11/14\n", "date_order", ["2014-11-16", "2016-11-14"]),
        ("item;x\na;1.234\n", "decimal", ["1.234", "1234"]),
        ("item\tx\na\t1,234\n", "decimal", ["1234", "1.234"]),
        ('tags,x\n"1,2",2.572\n', "decimal", ["2.572", "2572"]),
    ],
)
async def test_an_ambiguous_column_is_asked_about_and_each_choice_settles_it(text, option, readings):
    with pytest.raises(NeedsChoice, match=f"line 2: .* column x .* --{option.replace('_', '-')}") as asked:
        await read(text)

    assert [(await read(text, **choice["options"]))["x"][0] for choice in asked.value.details["choices"]] == readings


@pytest.mark.parametrize(
    ("files", "remembered", "values"),
    [
        (["a,x\nb,2.572\n"], {}, ["2.572"]),
        (["a;x\n0,5;1.234\n"], {}, ["1234"]),
        (["a,x\nb,01.02.2024\n"], {}, ["2024-02-01"]),
        (["a,x\n13/02/2024,01/02/2024\n"], {}, ["2024-02-01"]),
        (["a,x\nb,01/02/2024\n", "a,x\nb,13/02/2024\n"], {}, ["2024-02-01", "2024-02-13"]),
        (["a,x\nb,02/13/2024\n", "a;x\nb;13/02/2024\n"], {}, ["2024-02-13", "2024-02-13"]),
        (["a,x\nb,01/02/2024\n"], {"date_order": "day_first"}, ["2024-02-01"]),
        (["a,x\nb,01/02/2024\nc,01/13/2024\n"], {"date_order": "day_first"}, ["2024-01-02", "2024-01-13"]),
    ],
)
async def test_evidence_settles_a_column_without_asking(files, remembered, values):
    assert (await read(*files, conventions=remembered))["x"] == values


async def test_files_that_have_differed_settle_nothing_for_the_next():
    first = await read("a,x\nb,13/02/2024\n")
    second = await read("a,x\nb,02/13/2024\n", conventions=first.table.conventions)

    assert first.table.conventions == {"date_order": "day_first"}
    with pytest.raises(NeedsChoice):
        await read("a,x\nb,01/02/2024\n", conventions=second.table.conventions)


async def test_stored_columns_keep_their_spelling_and_widen_without_loss():
    stored = {
        "Qty": "integer",
        "Day": "date",
        "order_id": "integer",
        "user_id": "text",
        "zone": "text",
        "ok": "boolean",
    }

    result = await read(
        "ＱＴＹ , day,ORDER_ID,user_id,zone,ok,new\n1.5,2024-01-02 10:00,007,17850.0,1.50,yes,3\n", stored=stored
    )

    assert result.types == stored | {"Qty": "number", "Day": "timestamp", "order_id": "text", "new": "integer"}
    assert result.rows == [["1.5", "2024-01-02 10:00", "007", "17850", "1.50", "true", "3"]]


@pytest.mark.parametrize(
    ("value", "kind"), [("soon", "integer"), ("2024-01-02T10:00Z", "timestamp"), ("2", "boolean"), ("€5", "number")]
)
async def test_a_value_that_does_not_fit_a_stored_column_is_named(value, kind):
    with pytest.raises(InvalidFile, match=f"f1.csv, line 3: “{value}” .* x"):
        await read(f"a,x\nb,\nc,{value}\n", stored={"x": kind}, conventions={"unit:x": "$"})


async def test_parts_are_matched_by_name_and_numbered():
    result = await read("a,b\nx,1\n", "C;B\ny;2,5\n".encode("utf-16"))

    assert result.types == {"a": "text", "b": "number", "C": "text"}
    assert result.copy == b"x,1,,1\n,2.5,y,2\n"
