import random
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leadline.contracts.errors import InvalidInput
from leadline.contracts.outlines import View
from leadline.contracts.query import Query
from leadline.contracts.results import ColumnInfo
from leadline.report.insights.moves import Move
from leadline.report.insights.patterns import growth_of, rhythm_of, turn_in
from leadline.report.insights.rules import DEFAULT_RULES, Figure, read_rules
from leadline.report.insights.series import Point, Series
from leadline.report.wording import percent

MONDAY = date(2025, 1, 6)
WEEKEND = [1, 1, 1, 1, 1, 1.3, 1.2]


def daily(level, seed=0, noise=0.03, rhythm=WEEKEND):
    chance, days = random.Random(seed), [MONDAY + timedelta(n) for n in range(84)]
    values = [level(n) * rhythm[n % 7] * chance.gauss(1, noise) for n in range(84)]
    points = [Point(start=day, end=day, cell=value, value=value) for day, value in zip(days, values, strict=True)]
    column = ColumnInfo(label="x", role="metric")
    return Series(query=Query(metrics=["x"]), column=column, grain="day", points=points, shown_from=days[-28])


def turn(series):
    return turn_in(series, rhythm_of(series))


def test_noise_is_hardly_ever_given_a_rhythm_a_direction_or_a_turn():
    flat = [daily(lambda _: 100, seed, 0.1, [1] * 7) for seed in range(200)]

    assert sum(bool(turn(each)) for each in flat) <= 1
    assert sum(bool(growth_of(each)) for each in flat) <= 10
    assert sum(bool(rhythm_of(each)) for each in flat) <= 10


@pytest.mark.parametrize("seed", range(10))
def test_rhythm_growth_and_a_step_are_found_where_they_were_put(seed):
    growing, stepped = daily(lambda n: 100 * 1.03 ** (n / 7), seed), daily(lambda n: 100 if n < 70 else 70, seed)

    assert rhythm_of(growing).highest.start.weekday() == 5 and turn(growing) is None
    assert growth_of(growing) == pytest.approx(0.03, abs=0.008)
    assert (turn(stepped).kind, turn(stepped).at.start) == ("step_down", MONDAY + timedelta(70))
    assert turn(stepped).size == pytest.approx(-0.3, abs=0.05)


def test_a_peak_is_a_turn_and_a_campaign_that_ended_is_not():
    peaked = turn(daily(lambda n: 300 - 6 * abs(n - 68) if n > 40 else 132, noise=0.01))

    assert peaked.kind == "peak" and abs((peaked.at.start - MONDAY).days - 68) <= 2
    assert turn(daily(lambda n: 300 if 66 <= n < 71 else 100)) is None


def figure(name, value, baseline, is_unusual=False):
    column = ColumnInfo(label=name.replace("_", " "), role="metric")
    return Figure(name, Move([], column, Decimal(value), Decimal(baseline)), is_unusual)


@pytest.mark.parametrize(
    ("when", "fires"),
    [
        ("revenue falls 20%", True),
        ("revenue falls 21%", False),
        ("revenue rises 0%", False),
        ("收入下降10%", False),
        ("revenue 下降 10% 且 pay rate 低于 5%", True),
        ("revenue falls 10% and pay_rate above 5%", False),
        ("Revenue is unusual and revenue below 1,000", True),
        ("pay rate is unusual", False),
    ],
)
def test_a_rule_fires_when_all_its_conditions_hold(when, fires):
    book = read_rules(f"Some prose.\n\n| When | Advice |\n|--|--|\n| {when} | Do **this**. |")
    figures = [figure("revenue", 80, 100, is_unusual=True), figure("pay_rate", "0.04", "0.04")]

    assert [advice for advice, _ in book.advice(figures, "zh")] == ["Do this."] * fires


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("| When | Advice |\n|--|--|\n| revenue falls 5% | x |\n| revenue tanks | x |", "Line 4: `revenue tanks`"),
        ("| When | Advice |\n|--|--|\n| revenue falls 5 | x |", "Line 3"),
        ("| When | Advice |\n|--|--|\n| revenue falls 5% | |", "no advice"),
        ("| Name | Words | Better |\n|--|--|--|\n| a | b | up |", "higher"),
        ("- revenue falls 5%: worry", "no table"),
    ],
)
def test_a_mistake_in_the_rules_is_named(markdown, words):
    with pytest.raises(InvalidInput, match=words):
        read_rules(markdown)


@pytest.mark.parametrize(
    ("name", "label", "tone"),
    [
        ("revenue", "收入", "good"),
        ("refunds", "refund amount", "bad"),
        ("fufei", "付费用户", "good"),
        ("fees", "广告费用", "bad"),
        ("sum(sales.weight)", "total weight", "neutral"),
    ],
)
def test_a_rise_is_coloured_only_where_the_rules_say_which_way_is_better(name, label, tone):
    assert read_rules(DEFAULT_RULES).tone(name, label, is_up=True) == tone


@given(st.decimals(-(10**9), 10**9, places=7))
def test_a_percentage_is_near_its_value_and_never_zero_for_a_change(fraction):
    shown = Decimal(percent(fraction).removesuffix("%").replace(",", ""))

    assert bool(shown) == bool(fraction) and abs(shown - abs(fraction) * 100) <= Decimal(
        "0.5" if shown >= 1000 else "0.05"
    )


@pytest.mark.parametrize(
    ("reader", "author", "covers"),
    [
        ({}, {"allowed": [("region", ["N"])], "hidden": ["cost"]}, True),
        ({"allowed": [("region", ["N", "S"])]}, {"allowed": [("region", ["N"])]}, True),
        ({"allowed": [("region", ["N"])]}, {"allowed": [("region", ["N", "S"])]}, False),
        ({"allowed": [("region", ["N"])]}, {"allowed": [("shop", ["N"])]}, False),
        ({"hidden": ["cost"]}, {}, False),
    ],
)
def test_one_view_covers_another_that_sees_no_more(reader, author, covers):
    assert View(**reader).covers(View(**author)) == covers
