"""Totals that are not called so, units stated in a title, and prose."""

import random

import pytest

from leadline.contracts.errors import InvalidFile, NeedsChoice
from support.reading import columns, read

LANDS = "Peru,210.25\nChile,120\nCuba,81.5\n"
MONTHS = "Jan,110\nFeb,230\nMar,315\n{},655\nApr,120\nMay,150\nJun,171\n{},441\n"
LEDGER = """日期,摘要,借方,余额
2024-03-02,货款,40,140
2024-03-09,货款,25,165
2024-03-20,货款,5,170
2024-03-31,本月合计,70,170
2024-03-31,本年累计,970,170
2024-04-03,货款,12,182
2024-04-08,累计消费返利,3,185
2024-04-30,本月合计,15,185
2024-04-30,本年累计,985,185
人民币(大写),玖佰捌拾伍元整,,
经手人:王五,复核:赵六,,
"""


def lines(result):
    return [line for line, _ in result.aside]


@pytest.mark.parametrize(
    ("text", "aside"),
    [
        (LEDGER, [5, 6, 9, 10, 11, 12]),
        (f"land,sales\nAll,411.75\n{LANDS}", [2]),
        (f"land,sales\n全国,411.8\n{LANDS}", [2]),
        (f"land,sales\n{LANDS}Worldwide,411.75\n", [5]),
        ("month,sales\n" + MONTHS.format("Q1", "Q2") + "H1,1096\n", [5, 9, 10]),
        ("月份,销售额\n1月,11.5\n2月,20\n3月,31\n第一季度,62.5\n4月,12\n", [5]),
        ("period,sales\nQ1,12\nQ2,15\nQ3,27\nQ4,101\nFull year,155\n", [6]),
        (
            "ad,reach,views,cost,since\n,90,1234,56.75,2024-05-01\nx,70,1000,50,2024-05-01\ny,60,234,6.75,2024-05-01\n",
            [2],
        ),
        ("月,地区,销售额\n一,全国,35\n一,甲,20\n一,乙,15\n二,全国,47\n二,甲,40\n二,乙,7\n", [2, 5]),
        (
            "day,what,paid,left\n2024-01-05,a,10.25,90\n2024-01-09,b,20,70\n2024-01-31,January total,30.25,70\n"
            "2024-02-02,c,5.5,65\n2024-02-03,d,7,58\n2024-02-29,February total,12.5,58\n",
            [4, 7],
        ),
    ],
)
async def test_totals_by_other_names_are_set_aside(text, aside):
    result = await read(text)

    assert (lines(result), len(result.rows)) == (aside, text.count("\n") - 1 - len(aside))


async def test_a_total_that_is_set_aside_has_no_say_in_the_types():
    result = await read("month,sales\n2024-01,110\n2024-02,230\n2024-03,315.5\n2024 Q1,655.5\n2024-04,9\n")

    assert (result.types["month"], lines(result)) == ("date", [5])


@pytest.mark.parametrize("is_first", [True, False])
async def test_an_unnamed_total_is_found_at_either_end_of_a_long_file(is_first):
    rows = "".join(f"2024-05-01,ad {row},{row % 7 + 1}.25\n" for row in range(20_003))
    total = f"2024-05-01,,{sum(row % 7 + 1.25 for row in range(20_003))}\n"

    result = await read("day,ad,cost\n" + (total + rows if is_first else rows + total))

    assert (lines(result), len(result.rows)) == ([2 if is_first else 20_005], 20_003)


@pytest.mark.parametrize("size", [260, 4000])
@pytest.mark.parametrize(
    ("subtotal", "least", "is_above"),
    [
        (",,,{sum}", 1, False),
        ("d,{zone},,{sum}", -9000, False),
        ("d,{zone},Zone,{sum}", 1, False),
        (",,,{sum}", 1, True),
    ],
)
async def test_unnamed_subtotals_are_found_however_late_the_first_one_is(size, subtotal, least, is_above):
    chance, text, expected = random.Random(size), ["source,zone,shop,sales"], []
    for zone in ("north", "south", "east", "west"):
        cents = [chance.randint(least, 9000) for _ in range(size)]
        rows = [f"d,{zone},shop {chance.randrange(40)},{value / 100:.2f}" for value in cents]
        # The group at one end has none, as if it were still in progress.
        if zone != ("north" if is_above else "west"):
            rows.insert(at := 0 if is_above else size, subtotal.format(zone=zone, sum=f"{sum(cents) / 100:.2f}"))
            expected.append(len(text) + at + 1)
        text += rows

    result = await read("\n".join(text), unclear_rows="totals")

    assert (lines(result), len(result.rows)) == (expected, 4 * size)


async def test_subtotals_of_small_groups_may_start_amid_the_rows():
    chance, text, expected = random.Random(2), ["shop,item,sales"], []
    for group in range(120):
        cents = [chance.randint(100, 9000) for _ in range(4)]
        text += [f"s{group},item {n},{value / 100:.2f}" for n, value in enumerate(cents)]
        if group >= 100:
            text.append(f"s{group},,{sum(cents) / 100:.2f}")
            expected.append(len(text))

    assert lines(await read("\n".join(text))) == expected


async def test_blanks_and_large_amounts_that_add_up_nothing_are_data():
    chance = random.Random(3)
    shops = ["" if row > 300 and chance.random() < 0.01 else f"shop {row % 9}" for row in range(20_000)]

    result = await read(columns(shop=shops, sales=[f"{chance.paretovariate(0.8):.2f}" for _ in shops]))

    assert (len(result.rows), result.aside) == (20_000, [])


@pytest.mark.parametrize(
    ("text", "unclear"),
    [
        (f"land,sales\nAmericas,411.75\n{LANDS}", [2]),
        (f"land,sales\n{LANDS}Americas,411.75\n", [5]),
        ("item,sales\n,39.98\ncap,19.99\nhat,19.99\n", [2]),
        ("soap,sales\nAll,30\nDove,10\nLux,20\n", [2]),
        ("land,users\nAll,380\nPeru,210\nChile,120\nCuba,81\n", [2]),
        ("month,sales\n" + MONTHS.format("Winter", "Spring"), [5, 9]),
        ("day,customer,paid\n2024-01-01,Eni,10\n2024-01-02,BP,20\n2024-01-03,Total,30\n2024-01-04,Eni,5\n", [4]),
        ("科目,口径,金额\n收入,本月,5\n收入,本年累计,50\n成本,本月,3\n成本,本年累计,41\n", [3, 5]),
    ],
)
async def test_a_row_that_may_be_a_total_or_data_is_asked_about(text, unclear):
    with pytest.raises(NeedsChoice, match=f"line {unclear[0]}: .* --unclear-rows") as asked:
        await read(text)
    totals, data = [await read(text, **choice["options"]) for choice in asked.value.details["choices"]]

    assert (lines(totals), lines(data), len(data.rows)) == (unclear, [], text.count("\n") - 1)


async def test_unclear_rows_load_as_data_without_the_plain_total():
    text = "day,customer,paid\n2024-01-01,Eni,10\n2024-01-02,BP,20\n2024-01-03,Total,30\nGrand total,,60\n"

    assert lines(await read(text, unclear_rows="data")) == [5]


@pytest.mark.parametrize(
    "text",
    [
        "name,sales\na,30\nb,10\nc,20\n",
        "name,sales\na,600\nb,100\nc,200\nd,300\n",
        "name,sales\na,30.5\nb,10.5\nc,20\nd,7\n",
        "day,name,sales\n2024-01-01,a,411.75\n2024-01-02,b,400\n2024-01-03,c,11.75\n",
        "quarter,sales\nQ1,120.5\nQ2,100\nQ3,220.5\nQ4,90\n",
        "ad,audience,cost\na,All,5\nb,Women,9\nc,All,12\nd,Men,4\n",
        "plan,price\nMonthly,10\nAnnual,100\nMonthly,10\nMonthly,12\n",
        "day,customer,paid\n2024-01-01,Eni,10\n2024-01-02,BP,20\n2024-01-03,Total,35\n",
        columns(user=[f"u{row}" for row in range(300)], paid=random.Random(1).choices([0, 1], k=300)),
    ],
)
async def test_a_sum_by_chance_is_data(text):
    result = await read(text)

    assert (len(result.rows), result.aside) == (text.count("\n") - 1, [])


def titled(title):
    return f"{title}\n\nyear,shop,sales\n2024,a,1.5\n2024,b,4\n"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (titled("单位：万元"), titled("单位:元")),
        (titled("报表（金额单位：人民币千元）"), titled("报表（万元）")),
        (titled("Sales (in thousands of USD)"), titled("Sales")),
        (titled("Sales"), titled("Sales in € millions")),
        (titled("Sales ($000)"), titled("Sales ($)")),
        (titled("Currency: EUR"), titled("Currency: USD")),
        (titled("Sales") + "\n注:单位:亿元\n", titled("单位:元")),
    ],
)
async def test_figures_stated_in_different_units_are_not_added(one, other):
    first = await read(one)
    table = {"stored": first.types, "conventions": first.table.conventions}

    for contents, options in (([one, other], {}), ([other], table)):
        with pytest.raises(InvalidFile, match="--type sales=number"):
            await read(*contents, **options)
    assert (await read(one, **table))["sales"] == (await read(other, **table, types={"sales": "number"}))["sales"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("单位:万元", "单位：人民币万元"),
        ("单位:元", "供货单位:万达公司"),
        ("Sales in EUR", "Sales in March"),
        ("千岛湖店", "万州店"),
    ],
)
async def test_titles_that_agree_or_state_no_unit_go_together(one, other):
    assert len((await read(titled(one), titled(other))).rows) == 4


@pytest.mark.parametrize(
    "text",
    [
        "Hello Mia,\n\nThe parcel came, at last.\nWe can meet on Friday, if you like.\n\nYours, Tom\n",
        "Dear all,\nThe shop is shut today.\nIt opens on Monday.\nTom\n",
        "Buy milk, and some bread.\nThen call Mia, or write.\n",
    ],
)
async def test_a_short_letter_is_no_table(text):
    with pytest.raises(InvalidFile, match="holds no table"):
        await read(text)


@pytest.mark.parametrize("header", ["question,answer", "Who are you?,What is new?", "Name,Tell us why."])
async def test_a_table_of_sentences_is_a_table(header):
    assert len((await read(f"{header}\nIs it open?,It is open.\nIs it far?,not very far.\n")).rows) == 2
