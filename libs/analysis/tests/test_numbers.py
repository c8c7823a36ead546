from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leadline.analysis.numbers import format_number
from leadline.analysis.numerals import numerals
from leadline.analysis.tokens import normalise, tokenise


def read(text):
    text = normalise(text)
    tokens = tokenise(text)
    edges = numerals(text, tokens)
    return [edge.value for edge in edges if edge.symbol == "number" and (edge.start, edge.end) == (0, len(tokens))]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,250.5", "1250.5"),
        ("twenty-one", 21),
        ("two thousand and twenty", 2020),
        ("three hundred five", 305),
        ("十五", 15),
        ("两百零五", 205),
        ("三万五", 35000),
        ("一亿两千万", 120_000_000),
        ("兩萬五", 25000),
        ("１２", 12),
    ],
)
def test_numbers_are_read_as_people_write_them(text, value):
    assert read(text) == [Decimal(value)]


@pytest.mark.parametrize("text", ["1,25", "1.2.3", "三四", "one two"])
def test_what_is_not_one_number_is_not_read_as_one(text):
    assert read(text) == []


@given(st.decimals(0, 10**24, places=2))
def test_money_reads_back_exactly_as_it_is_shown(amount):
    assert read(format_number(str(amount), "money")) == [amount]


@pytest.mark.parametrize(
    ("value", "format", "shown"),
    [(1234, "number", "1,234"), (5, "money", "5.00"), (0.12345, "percent", "12.35%"), (0.00004, "number", "0.00004")],
)
def test_numbers_are_shown_plainly(value, format, shown):
    assert format_number(value, format) == shown
