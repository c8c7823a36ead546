import csv
import io
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leadline.analysis.spreadsheets.to_csv import to_csv
from leadline.analysis.spreadsheets.to_xlsx import to_xlsx
from leadline.contracts.results import ColumnInfo, QueryResult, Understanding

NAME = ColumnInfo(label="=名称", role="dimension")
MONEY = ColumnInfo(label="amount", role="metric", format="money", unit="USD")


def result_of(column, *cells, **more):
    fields = {
        "columns": ["a"],
        "column_info": [column],
        "rows": [[cell] for cell in cells],
        "row_count": len(cells),
        "total_rows": len(cells),
        "truncated": False,
        "query": None,
        "sql": "SELECT",
        "as_of": datetime(2024, 3, 1, 20, 30, tzinfo=UTC),
        "language": "en",
        "understood": Understanding(text="amount by name", time_zone="Asia/Shanghai"),
        "notes": ["The day is not over."],
    }
    return QueryResult(**fields | more)


def fields_of(result):
    return [row[0] for row in csv.reader(io.StringIO(to_csv(result).decode("utf-8-sig"), newline=""))]


def book_of(result):
    return openpyxl.load_workbook(io.BytesIO(to_xlsx(result)))


def cells_of(result):
    return book_of(result).worksheets[0]["A"]


@pytest.mark.parametrize("text", ["=1+1", "+86 10", "-5", "@SUM(A1)", "\t=1", "＝1", "{=1}", "<r>x</r>", "007"])
def test_text_stays_text(text):
    result = result_of(NAME, text)

    assert [(cell.value, cell.data_type) for cell in cells_of(result)] == [("=名称", "s"), (text, "s")]
    assert fields_of(result) == ["'=名称", text if text[0] in "{<0" else f"'{text}"]
    assert to_csv(result).startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize(
    ("column", "cell", "in_csv", "in_xlsx"),
    [
        (MONEY, -5.25, "-5.25", -5.25),
        (MONEY, 1e-07, "0.0000001", 1e-07),
        (MONEY, 1 / 3, "0.3333333333333333", 1 / 3),
        (MONEY, 12345678901234.56, "12345678901234.56", "12345678901234.56"),
        (MONEY, "-123000000000000000000.01", "-123000000000000000000.01", "-123000000000000000000.01"),
        (MONEY, "123000000000000000000", "123000000000000000000", 1.23e20),
        (MONEY, "NaN", "NaN", "NaN"),
        (NAME, "9007199254740993123", "9007199254740993123", "9007199254740993123"),
        (NAME, 1234567890123456, "1234567890123456", "1234567890123456"),
        (NAME, True, "TRUE", True),
        (NAME, "2024-02-29", "2024-02-29", datetime(2024, 2, 29)),
        (NAME, "2024-02-29T23:30:00+08:00", "2024-02-29 23:30:00", datetime(2024, 2, 29, 23, 30)),
        (NAME, "1850-01-01", "1850-01-01", "1850-01-01"),
        (NAME, "2024-13-45", "2024-13-45", "2024-13-45"),
    ],
)
def test_numbers_and_dates_are_what_they_were(column, cell, in_csv, in_xlsx):
    result = result_of(column, cell, None)

    assert (fields_of(result)[1:], cells_of(result)[1].value) == ([in_csv, ""], in_xlsx)


@given(st.decimals(min_value=-(10**24), max_value=10**24, places=4))
def test_no_amount_loses_a_digit(amount):
    survives = abs(amount) < 2**53 and Decimal(repr(float(amount))) == amount
    result = result_of(MONEY, float(amount) if survives else f"{amount:f}")

    assert Decimal(fields_of(result)[1]) == Decimal(str(cells_of(result)[1].value)) == amount


def test_a_workbook_says_what_its_reader_must_know():
    result = result_of(NAME, "x" * 40_000, data_through=date(2024, 3, 1), truncated=True)

    book = book_of(result)

    facts = list(book["About"].values)
    assert book.sheetnames == ["First 1 rows only", "About"]
    assert facts[:2] == [("Understood as", "amount by name"), ("Note", "The day is not over.")]
    assert "32,767" in facts[2][1]
    assert ("Read at", datetime(2024, 3, 2, 4, 30)) in facts


def test_a_result_with_no_rows_has_its_headings():
    assert fields_of(result_of(MONEY)) == [cell.value for cell in cells_of(result_of(MONEY))] == ["amount (USD)"]
