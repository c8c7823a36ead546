import pytest

from leadline.contracts.errors import InvalidFile, NeedsChoice
from support.reading import columns, read

TABLE = "name,city,amount\nAnn Lee,Paris,10.5\nBob,New York,20\nCy,Oslo,3\n"
ROWS = [["Ann Lee", "Paris", "10.5"], ["Bob", "New York", "20"], ["Cy", "Oslo", "3"]]
ALIGNED = """Sales report

name     city      amount
-------  --------  ------
Ann Lee  Paris       10.5
Bob      New York      20
Cy       Oslo           3
"""


@pytest.mark.parametrize(
    ("text", "aside"),
    [
        (TABLE.replace("\n", "\r"), []),
        (TABLE.replace(",", "\t"), []),
        (TABLE.replace(",", " | "), []),
        (TABLE.replace("\n", ",,\n,,,,\n"), []),
        (TABLE.replace("Paris", "Paris\0"), []),
        ("sep=;\n" + TABLE.replace(",", ";").replace(".", ","), [1]),
        ("Sales, March\nExported,2024-03-01\n\n" + TABLE, [1, 2]),
        (TABLE.replace("amount\n", "amount\n,,(EUR)\n"), [2]),
        (TABLE.replace("Bob", "name,city,amount\nBob"), [3]),
        (TABLE + "Total,,33.5\n\nSource: the till, March\nAsk Ann about it\n", [5, 7, 8]),
        (TABLE + "合 计,,40\n", [5]),
        (TABLE + ",,33.5\n", [5]),
        (TABLE.replace("amount\n", "amount\nGrand total,,33.5\n"), [2]),
        (TABLE.replace("Cy", "West total,,30.5\nCy") + "North total,,3\nAll,Total,33.5\n", [4, 6, 7]),
        (TABLE.replace("Bob", "Ann total,,10.5\nBob") + "Rest total,,23\n", [3, 6]),
        (TABLE + "Gesamt,,33.5\n", [5]),
        (TABLE + "Average,,11.17\n", [5]),
        (ALIGNED, [1]),
    ],
)
async def test_a_dressed_table_reads_as_the_plain_one(text, aside):
    result = await read(text)

    assert (result.types, result.rows) == ({"name": "text", "city": "text", "amount": "number"}, ROWS)
    assert [line for line, _ in result.aside] == aside


@pytest.mark.parametrize(
    "row",
    [
        "Total,Paris,99",
        "合计器,,34",
        "#tag,,",
        "Average,Rome,2",
        "Colgate Total,,7",
        ",,7",
        "Dee,,",
        "Dee",
        "Cy,Oslo,3",
        "Sum,Lima,1",
    ],
)
async def test_a_row_that_only_resembles_a_total_or_a_note_is_data(row):
    result = await read(f"{TABLE}{row}\n")

    assert (len(result.rows), result.aside) == (4, [])


async def test_in_two_columns_the_arithmetic_tells_a_total_from_a_name():
    result = await read("company,sales\nShell,5\nTotal,4\nEni,3\nTotal,12\n")

    assert (result["company"], result.aside) == (["Shell", "Total", "Eni"], [(5, "a total")])


async def test_a_round_sum_without_a_label_is_taken_for_chance():
    assert len((await read("name,sales\na,100\nb,200\nc,300\nd,600\n")).rows) == 4


async def test_a_numbered_total_amid_the_rows_need_not_add_up():
    text = "序号,大项,明细,金额\n1,基装,地砖,10\n2,,地板,20\n3,,门,5\n4,合计,,36\n5,家电,冰箱,7\n6,,电视,8\n"

    result, kept = await read(text, language="zh"), await read(text, keep_totals=True)

    assert (result["大项"], result.aside) == (["基装", "", "", "家电", ""], [(5, "合计行")])
    assert "向下填充" in result.notes
    assert len(kept.rows) == 6


async def test_totals_and_headers_are_found_deep_in_a_long_file():
    block = "".join(f"shop {row % 9},Oslo,2\n" for row in range(20_000))

    result = await read(f"name,city,amount\n{block}Subtotal,Oslo,40000\n{block}NAME,CITY,AMOUNT\n{block}")

    assert result.aside == [(20_002, "a total"), (40_003, "the header again")]
    assert sum(map(int, result["amount"])) == 120_000


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (' a ,A,"b\n c"', ["a", "A_2", "b c"]),
        ("xmin,#load,", ["xmin_", "#load_", "column_3"]),
        ("店名,2023,2024", ["店名", "2023", "2024"]),
        ("select,50%,a.b", ["select", "50%", "a.b"]),
        (",Sales,Cost", ["column_1", "Sales", "Cost"]),
        ("Shop,Sales,\n,Q1,Q2", ["Shop", "Sales Q1", "Sales Q2"]),
        ("Where,How much,\nshop,sales,cost", ["shop", "sales", "cost"]),
        ("门店,销售额,成本\nshop,sales,cost", ["shop", "sales", "cost"]),
    ],
)
async def test_headings_become_names(header, names):
    result = await read(f"{header}\nx,1,2.5\ny,3,4\n")

    assert (result.parts[0].columns, len(result.rows)) == (names, 2)


async def test_long_names_are_cut_apart_and_alike_in_every_file():
    one, other = "销" * 30 + "甲", "销" * 30 + "乙"

    result = await read(f"{one},{other}\n1,2\n", f"{other},{one}\n2,1\n")

    assert all(len(name.encode()) <= 63 for name in result.types)
    assert result.rows == [["1", "2"], ["1", "2"]]


async def test_a_first_row_of_data_is_not_lost_as_a_header():
    result = await read(TABLE.partition("\n")[2])

    assert (result.rows, list(result.types)) == (ROWS, ["column_1", "column_2", "column_3"])
    assert "--header-row" in result.notes


async def test_a_header_of_rising_numbers_is_asked_about():
    text = "shop,101,102\nx,5,3\ny,4,9\n"

    with pytest.raises(NeedsChoice, match="--header-row"):
        await read(text)
    assert list((await read(text, header_row=1)).types) == ["shop", "101", "102"]
    assert len((await read(text, header_row=0)).rows) == 3


async def test_a_header_alone_is_a_table_without_rows():
    result = await read("name,amount\n")

    assert (result.parts[0].columns, result.table.rows) == (["name", "amount"], [0])


async def test_quoted_cells_keep_their_quotes_commas_and_line_ends():
    notes = ['say "hi"', "a, b", "one\r\ntwo", '{"k": [1, 2]}', "\\.", "C:\\temp"]

    assert (await read(columns(note=notes, n=range(6))))["note"] == notes
    assert (await read('item,n\n5" nail,1\n"a, b",2\n'))["item"] == ['5" nail', "a, b"]
    assert (await read('item\tn\n"big" nail\t1\n"tiny\t2\n'))["item"] == ['"big" nail', '"tiny']


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("id name n\n1 Ann 5\n2 Bob 6\n", [["1", "Ann", "5"], ["2", "Bob", "6"]]),
        ("full name\nAnn Lee\nBob Ray\n", [["Ann Lee"], ["Bob Ray"]]),
        ("a     b    c\nx          1\ny y   k    2\n", [["x", "", "1"], ["y y", "k", "2"]]),
        (
            "城市    备注    金额\n北京            1,200.5\n哈尔滨  冷      3\n",
            [["北京", "", "1200.5"], ["哈尔滨", "冷", "3"]],
        ),
    ],
)
async def test_spaces_part_columns_only_where_they_line_up(text, rows):
    assert (await read(text)).rows == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TABLE + "Dee,Rome,1,200\n", "line 5: the row has 4 cells"),
        (TABLE + '"Dee,Rome,1\nEd,Bern,2\n', "line 5: a quote"),
        (TABLE + '"Dee,Rome,1\n"Ed",Bern,2\n', "line 5: a quote"),
    ],
)
async def test_a_row_whose_cells_cannot_be_placed_is_named(text, cause):
    with pytest.raises(InvalidFile, match=cause):
        await read(text)
