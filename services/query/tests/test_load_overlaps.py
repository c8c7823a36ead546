"""No file doubles stored rows, loses them or gets around their rules, under any choice that is offered."""

import base64

import pytest

from support.reading import workbook
from support.stack import unique

ORDERS = "order_id,day,region,email,amount,cost\n1,2024-01-01,West,a@x.org,10,3\n2,2024-01-02,East,b@x.org,20,4\n"


@pytest.fixture
def project():
    return unique("files")


def daily(days, amount, header="day,amount"):
    return f"{header}\n" + "".join(f"2024-01-{day:02},{amount}\n" for day in days)


def offered(reply):
    assert reply.status_code == 409, reply.text
    return [choice["options"] for choice in reply.json()["details"]["choices"]]


def modes(reply):
    return [options["mode"] for options in offered(reply)]


async def total(admin, project, table="t"):
    return (await admin.rows(project, f"SELECT sum(amount) FROM {table}"))[0][0]


@pytest.fixture
async def viewer(stack, project):
    await stack.admin.load(project, {"orders.csv": ORDERS})
    text = (await stack.admin.call("get_semantic_model", project_id=project))["yaml"]
    text = text.replace("  orders:\n", "  orders:\n    row_filters: {region: region}\n", 1)
    text = text.replace("email: {}", "email: {hidden_from: [viewer]}").replace(
        "cost: {", "cost: {hidden_from: [viewer], "
    )
    await stack.admin.call("apply_semantic_model", project_id=project, yaml=text)
    return await stack.user({"region": ["West"]}, **{project: "viewer"})


async def can_read(user, project, sql):
    return (await user.attempt("query_data", project_id=project, sql=sql)).is_success


async def test_a_tables_columns_under_another_name_ask_which_table(admin, project):
    await admin.load(project, {"t.csv": daily([1], 5)})
    files = {"t final.csv": daily([2], 7), "people.csv": "id,name\n1,a\n"}

    stored, new = offered(await admin.upload(project, files))
    loaded = await admin.load(project, files, **stored)

    assert new == {"tables": {"t_final": "t_final"}}
    assert ([load["table"] for load in loaded["loads"]], await total(admin, project)) == (["t", "people"], 12)


@pytest.mark.parametrize(
    ("table", "content"),
    [
        ("export", ORDERS + "3,2024-01-03,East,c@x.org,1,1\n"),
        ("extract", "Order ID,Amount\n1,10\n2,20\n"),
        ("orders_de", "Nummer,Betrag\n1,10\n2,20\n"),
    ],
)
async def test_a_look_alike_of_a_restricted_table_stays_out_of_the_model(admin, project, viewer, table, content):
    loaded = await admin.load(project, {"x.csv": content}, table=table)
    await admin.load(project, {"shops.csv": "shop,Email,staff,floors\na,a@x.org,2,1\nb,b@x.org,3,1\n"})

    assert table in loaded["notes"][0]
    assert not await can_read(viewer, project, f"SELECT * FROM {table}")
    assert (await viewer.ask(project, "revenue"))["rows"] == [[10]]
    assert await can_read(viewer, project, "SELECT staff FROM shops")
    assert not await can_read(viewer, project, 'SELECT "Email" FROM shops')


async def test_a_new_column_beside_a_hidden_one_starts_hidden(admin, project, viewer):
    renamed = "order_id,day,region,email,amount,outlay\n3,2024-02-01,West,c@x.org,5,2\n"

    await admin.load(project, {"orders.csv": renamed}, other_columns=True)
    await admin.call("redraft_semantic_model", project_id=project)

    assert await admin.rows(project, "SELECT sum(outlay) FROM orders") == [[2]]
    assert not await can_read(viewer, project, "SELECT sum(outlay) FROM orders")
    assert await total(viewer, project, "orders") == 15


@pytest.mark.parametrize("name", ["{}.csv", "{}_2024-01.csv", "in/{}/t.csv"])
async def test_replacing_dates_leaves_the_other_regions_rows(admin, project, name):
    north, south, east = map(name.format, ("north", "south", "east"))
    await admin.load(project, {north: daily([1, 2], 100), south: daily([1, 2], 7)}, table="t", separate=True)
    options = {"table": "t", "mode": "replace_dates"}

    await admin.load(project, {north: daily([1, 2, 3], 200), south: daily([2, 3], 8)}, **options)
    await admin.load(project, {south: daily([3], 9)}, **options)

    by_region = "SELECT file_name, sum(amount) FROM t GROUP BY 1 ORDER BY 1"
    assert await admin.rows(project, by_region) == [["north", 600], ["south", 24]]
    for mode in ("auto", "replace_dates"):
        assert offered(await admin.upload(project, {east: daily([1], 1)}, table="t", mode=mode)) == [{"separate": True}]


@pytest.mark.parametrize("stored", [{}, {"t.csv": daily([9], 1)}, {"t.csv": daily([8], 1), "final.csv": daily([9], 1)}])
async def test_other_names_for_the_same_days_ask_once_although_no_row_is_the_same(admin, project, stored):
    def files(*days):
        return {"t.csv": daily(days, 5), "final.csv": daily(days, 6)}

    if stored:
        await admin.load(project, stored, table="t")
    for mode in ("auto", "replace_dates"):
        assert offered(await admin.upload(project, files(1, 2), table="t", mode=mode)) == [{"separate": True}]
    assert offered(await admin.upload(project, files(1, 2), table="t", mode="replace")) == [{"again": True}]
    await admin.load(project, files(1, 2), table="t", separate=True)
    await admin.load(project, files(3), table="t")

    assert await total(admin, project) == 33 + len(stored)


async def test_other_names_may_follow_one_another_within_a_day(admin, project):
    files = {f"{name}.csv": f"time,amount\n2024-01-01 {hour}:30,1\n" for name, hour in (("early", 10), ("late", 15))}

    await admin.load(project, files, table="t")

    assert await total(admin, project) == 2


def days_of(*days, amount):
    return [("day", "amount"), *((f"2024-01-0{day}", amount) for day in days)]


@pytest.mark.parametrize("first", ["Sheet1", "t"])
async def test_sheets_that_overlap_ask_even_in_a_replacement(admin, project, first):
    files = {"t.xlsx": workbook(**{first: days_of(1, 2, amount=5), "Sheet2": days_of(2, 3, amount=7)})}

    _, second, both = offered(await admin.upload(project, files, mode="replace"))

    for options, amount in ((second, 14), (both, 24)):
        await admin.load(project, files, mode="replace", **options)
        assert await total(admin, project) == amount


async def test_an_attachment_whose_sheets_overlap_is_asked_about(admin, shop):
    content = base64.b64encode(workbook(Sheet1=days_of(1, 2, amount=5), Sheet2=days_of(2, amount=5))).decode()

    async def ask(**options):
        attachments = [{"name": "t.xlsx", "content_base64": content, "options": options}]
        body = {"project_id": shop, "message": "total amount", "attachments": attachments}
        return (await admin.post("/agent/chat", json=body)).json()

    assert "--sheet, or give --again" in (await ask())["error"]
    for options, amount in (({"sheets": ["Sheet1"]}, 10), ({"again": True}, 15)):
        assert (await ask(**options))["results"][0]["rows"] == [[amount]]


async def test_regions_that_were_added_one_by_one_are_kept_apart_too(admin, project):
    await admin.load(project, {"north.csv": daily([1], 100)}, table="t")
    await admin.load(project, {"south.csv": daily([1], 7)}, table="t", mode="add")

    await admin.load(project, {"north.csv": daily([1], 200)}, table="t", mode="replace_dates")

    assert await total(admin, project) == 207


async def test_a_copy_by_another_name_is_not_taken_for_another_region(admin, project):
    files = {"t.csv": daily([1, 2], 5), "t final.csv": daily([1, 2, 3], 5)}

    for mode in ("auto", "replace_dates"):
        assert modes(await admin.upload(project, files, table="t", mode=mode)) == ["add"]


@pytest.mark.parametrize("later", [daily([2, 3], 6), daily([2, 3], "6,1", "day,amount,clicks")])
async def test_exports_that_share_days_ask_even_if_no_row_is_the_same(admin, project, later):
    files = {"t_2024-01-02.csv": daily([1, 2], 5), "t_2024-01-03.csv": later}

    assert modes(await admin.upload(project, files)) == ["replace_dates", "add"]
    assert offered(await admin.upload(project, files, mode="replace")) == [{"again": True}]
    await admin.load(project, files, mode="replace_dates")

    assert await total(admin, project) == 17


@pytest.mark.parametrize("rows", ["vendor,amount\na,1\na,2\nb,4\n", "payment_id,amount\n1,1\n2,2\n,4\n"])
async def test_a_cumulative_export_is_noticed_although_its_name_has_a_new_date(admin, project, rows):
    first, second = {"t_2024-03-01.csv": rows}, {"t_2024-03-08.csv": rows + "9,8\n"}
    assert modes(await admin.upload(project, first | second)) == ["add"]
    await admin.load(project, first)

    for mode in ("auto", "replace_dates"):
        assert modes(await admin.upload(project, second, mode=mode)) == ["add", "replace"]


async def test_monthly_sheets_may_have_a_row_in_common(admin, project):
    def costs(food):
        return [("item", "amount"), ("rent", 1000), ("food", food), ("fuel", food + 1)]

    await admin.load(project, {"t.xlsx": workbook(Jan=costs(20), Feb=costs(30))})

    assert await total(admin, project) == 2102


async def test_an_id_that_comes_again_each_day_is_no_key(admin, project):
    def day(n):
        return {"campaigns.csv": f"day,campaign_id,amount\n2024-03-0{n},1,{n}\n2024-03-0{n},2,{10 * n}\n"}

    await admin.load(project, day(1))
    for mode in ("auto", "update"):
        assert modes(await admin.upload(project, day(2), mode=mode)) == ["add", "replace"]
    await admin.load(project, day(2), mode="add")
    await admin.load(project, day(3))

    assert await total(admin, project, "campaigns") == 66


async def test_dates_are_not_replaced_where_an_order_has_moved_to_another_day(admin, project):
    await admin.load(project, {"orders.csv": ORDERS})
    moved = {"orders.csv": ORDERS.splitlines()[0] + "\n1,2024-01-02,West,a@x.org,10,3\n"}

    assert modes(await admin.upload(project, moved)) == ["update", "add", "replace"]


async def test_a_day_that_two_exports_each_have_part_of_loses_no_rows(admin, project):
    def times(*moments):
        return {"t.csv": "time,amount\n" + "".join(f"2024-01-{moment}:30:00 -0500,1\n" for moment in moments)}

    await admin.load(project, times("30 09", "30 20", "30 21"))
    assert offered(await admin.upload(project, times("31 09", "31 10"), mode="replace_dates")) == [
        {"part_days": "keep"}
    ]
    await admin.load(project, times("31 09", "31 10"))
    assert len(offered(await admin.upload(project, times("31 10", "31 11"), mode="replace_dates"))) == 2
    await admin.load(project, times("31 10", "31 11"), mode="replace_dates", part_days="keep")
    assert await total(admin, project) == 6
    await admin.load(project, times("31 12"), mode="replace_dates", part_days="replace")
    assert await total(admin, project) == 2


@pytest.mark.parametrize("is_stored", [True, False])
@pytest.mark.parametrize(
    ("later", "options"),
    [
        (daily([3], 56), {}),
        (daily([1, 2], 10) + "2024-01-03,56\n", {"mode": "replace_dates"}),
        (daily([1, 2], 10) + ",56\n", {"mode": "replace_dates"}),
        (daily([2], 10) + "2024-01-03,56\n", {"mode": "update", "key": ["day"]}),
    ],
)
async def test_an_undated_row_that_may_have_come_again_asks(admin, project, later, options, is_stored):
    files = {"t v1.csv": daily([1, 2], 10) + ",55\n", "t v2.csv": later}
    if is_stored:
        await admin.load(project, {"t.csv": files.pop("t v1.csv")})

    keep, replace = offered(await admin.upload(project, files, **options))

    for choice, amount in ((keep, 131), (replace, 76)):
        [load] = (await admin.load(project, files, **options, **choice))["loads"]
        assert await total(admin, project) == amount
        await admin.call("undo_load", project_id=project, load_id=load["load_id"])


@pytest.mark.parametrize("is_stored", [True, False])
@pytest.mark.parametrize(("row", "asks"), [("Ann,7", False), ("Ann,55", True), ("Bob,56", True)])
async def test_next_months_file_asks_only_if_it_has_a_trace_of_an_undated_row(admin, project, row, asks, is_stored):
    january = "day,payer,amount\n2024-01-01,Ann,10\n2024-01-02,Ann,10\n,Bob,55\n"
    files = {"t 2024-01.csv": january, "t 2024-02.csv": f"day,payer,amount\n2024-02-01,{row}\n"}
    if is_stored:
        await admin.load(project, {"t 2024-01.csv": files.pop("t 2024-01.csv")})

    reply = await admin.upload(project, files)

    if asks:
        assert offered(reply) == [{"unmatched": "keep"}, {"unmatched": "replace"}]
    else:
        assert await total(admin, project) == 82


@pytest.mark.parametrize("mode", ["auto", "replace"])
async def test_an_undated_row_does_not_hold_back_a_workbook_of_months(admin, project, mode):
    header = ["day", "amount"]
    book = workbook(Jan=[header, ["2024-01-01", 9], [None, 5], ["2024-01-02", 7]], Feb=[header, ["2024-02-01", 5]])

    await admin.load(project, {"t.xlsx": book}, mode=mode)

    assert await total(admin, project) == 26


async def test_an_undated_row_in_both_exports_is_no_sign_of_a_copy(admin, project):
    await admin.load(project, {"t.csv": daily([1, 2], 10) + ",55\n"})
    later = {"t.csv": daily([1, 2, 3], 10) + ",55\n"}

    assert modes(await admin.upload(project, later))[0] == "replace_dates"
    await admin.load(project, later, mode="replace_dates", unmatched="replace")

    assert await total(admin, project) == 85


async def test_an_undated_row_with_a_key_is_known_by_that(admin, project):
    header = ORDERS.splitlines()[0]
    await admin.load(project, {"orders.csv": ORDERS + "3,,West,c@x.org,5,1\n"})

    await admin.load(project, {"orders.csv": f"{header}\n4,2024-01-03,West,d@x.org,1,1\n"})

    dated = {"orders.csv": f"{header}\n3,2024-01-04,West,c@x.org,5,1\n"}
    assert modes(await admin.upload(project, dated)) == ["update", "add", "replace"]


async def test_rows_with_no_key_in_both_files_are_not_updated(admin, project):
    await admin.load(project, {"t.csv": daily([1, 2], 10) + ",55\n"})

    reply = await admin.upload(project, {"t.csv": daily([1, 2, 3], 10) + ",55\n"}, mode="update", key=["day"])

    assert modes(reply) == ["replace_dates", "add", "replace"]


async def test_an_id_with_and_without_its_leading_zero_asks(admin, project):
    await admin.load(project, {"t.csv": daily([1], "100,1", "day,customer_id,amount")})
    padded = {"t.csv": daily([2], "0100,1", "day,customer_id,amount")}

    one, two = offered(await admin.upload(project, padded))
    await admin.load(project, padded, **one)

    assert two == {"types": {"customer_id": "text"}}
    assert await admin.rows(project, "SELECT count(DISTINCT customer_id), count(*) FROM t") == [[1, 2]]


async def test_folders_give_the_day_and_the_region(admin, project):
    files = {
        f"in/{side}/2024-03-0{day}/t.csv": f"sku,amount\na,{n + day}\n"
        for side, n in (("n", 0), ("s", 10))
        for day in (1, 2)
    }
    await admin.load(project, files, separate=True)

    await admin.load(project, {"in/s/2024-03-02/t.csv": "sku,amount\na,99\n"}, mode="replace_dates")

    assert await admin.rows(project, "SELECT file_name, file_date, amount FROM t ORDER BY 1, 2") == [
        ["n", "2024-03-01", 1],
        ["n", "2024-03-02", 2],
        ["s", "2024-03-01", 11],
        ["s", "2024-03-02", 99],
    ]


async def test_a_year_in_the_name_dates_the_rows_by_year_alone(admin, project):
    await admin.load(project, {f"sales_20{year}.csv": f"region,amount\nN,{year}\n" for year in (23, 24)})
    restated = {"sales_2024.csv": "region,amount\nN,50\n"}

    assert modes(await admin.upload(project, restated))[0] == "replace_dates"
    await admin.load(project, restated, mode="replace_dates")

    assert [(await admin.ask(project, f"amount in {year}"))["rows"] for year in (2023, 2024)] == [[[23]], [[50]]]
    assert not (await admin.attempt("query_data", project_id=project, query_text="amount in January 2024")).is_success


async def test_folders_named_for_months_are_kept_as_names(admin, project):
    await admin.load(project, {"Jan/t.csv": "sku,amount\na,1\n", "Feb/t.csv": "sku,amount\na,2\n"})

    assert await admin.rows(project, "SELECT file_name, amount FROM t ORDER BY 2") == [["Jan", 1], ["Feb", 2]]
