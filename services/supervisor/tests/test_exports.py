"""A result as a file: whole, or plainly not."""

import csv
import io
from urllib.parse import unquote

import openpyxl
import pytest

from support.model import calls

SALES = """CREATE TABLE sales AS SELECT n AS id, date '2024-01-01' + n % 60 AS sold_on, n * 0.01 AS amount
           FROM generate_series(1, 12000) AS n"""
TOP_OF_EACH_DAY = {
    "metrics": ["sum(sales.amount)"],
    "dimensions": ["sales.id"],
    "grain": "day",
    "order": [{"by": "sum(sales.amount)"}],
    "limit": 30,
    "limit_per": ["time"],
}


@pytest.fixture(scope="module")
async def sales(stack):
    return await stack.project(SALES)


async def download(api, project, turn, format="csv"):
    path = f"/v1/projects/{project}/conversations/{turn['session_id']}/results/{turn['results'][0]['number']}"
    return await api.get(f"{path}/download", params={"format": format})


def rows_of(reply):
    assert reply.status_code == 200, reply.text
    return list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"))))[1:]


async def test_a_file_has_the_rows_on_show_and_a_safe_name_and_is_its_owners(stack, shop):
    turn = await stack.admin.chat(shop, "各门店的销售额")

    reply = await download(stack.admin, shop, turn)

    plain, encoded = reply.headers["content-disposition"].split("; filename*=UTF-8''")
    assert rows_of(reply) == [[name, str(value)] for name, value in turn["results"][0]["rows"]]
    assert (plain, "销售额" in unquote(encoded)) == ('attachment; filename="result.csv"', True)
    assert (await download(await stack.user(shop="admin"), shop, turn)).status_code == 404
    assert (await download(stack.admin, shop, turn, "pdf")).status_code == 422


async def test_a_cut_result_is_asked_again_for_the_same_period(admin, sales):
    turn = await admin.chat(sales, "list sales last month", now="2024-02-10T12:00:00")

    reply = await download(admin, sales, turn)

    assert (turn["results"][0]["row_count"], len(rows_of(reply))) == (1000, 6200)
    assert (reply.headers["x-row-count"], reply.headers["x-total-rows"]) == ("6200", "6200")
    assert "first" not in reply.headers["content-disposition"]


async def test_one_that_is_still_cut_says_so(admin, sales):
    reply = await download(admin, sales, await admin.chat(sales, "list sales"), "xlsx")

    book = openpyxl.load_workbook(io.BytesIO(reply.content))
    assert 'filename="list-sales-first-10000-of-12000-rows.xlsx"' in reply.headers["content-disposition"]
    assert (book.sheetnames[0], book.worksheets[0].max_row) == ("First 10,000 rows only", 10_001)
    assert any("Only the first 10,000 of 12,000 rows" in str(value) for _, value in book["About"].values)


@pytest.mark.parametrize(
    ("asked", "count", "total"),
    [
        ({"sql": "SELECT id FROM sales WHERE id <= 3000"}, 3000, 3000),
        ({"sql": "SELECT id FROM sales"}, 10_000, 12_000),
        ({"sql": f"SELECT id, CASE id WHEN 7 THEN '{'x' * 11_000}' END AS wide FROM sales"}, 1000, 12_000),
        ({"query": TOP_OF_EACH_DAY}, 1800, 1800),
    ],
)
async def test_written_sql_and_a_limit_within_groups_are_asked_again(admin, sales, model, asked, count, total):
    model.will(calls("query_data", **asked, final=True))
    turn = await admin.chat(sales, "what do you think?")

    reply = await download(admin, sales, turn)

    assert (turn["results"][0]["row_count"], len(rows_of(reply))) == (1000, count)
    assert (f"first-{count}-of-{total}-rows.csv" in reply.headers["content-disposition"]) == (count < total)


async def test_written_sql_is_asked_again_of_each_project(stack, sales, model):
    model.will(calls("query_data", sql="SELECT id FROM sales WHERE id <= 1500;", final=True))
    turn = await stack.admin.chat(sales, "what do you think?", target_project_ids=[sales, await stack.project(SALES)])

    assert len(rows_of(await download(stack.admin, sales, turn))) == 3000


async def test_the_second_run_is_under_the_callers_row_filter(stack):
    model = "tables: {sales: {key: [id], row_filters: {desk: desks}, dimensions: {id: {}, desk: {}}}}"
    script = "CREATE TABLE sales AS SELECT n AS id, 'd' || n % 2 AS desk FROM generate_series(1, 3000) AS n"
    project = await stack.project(script, model=model)
    user = await stack.user({"desks": ["d1"]}, **{project: "viewer"})

    rows = rows_of(await download(user, project, await user.chat(project, "list sales")))

    assert (len(rows), {desk for _, desk in rows}) == (1500, {"d1"})


async def test_an_attached_table_downloads_in_full(stack, shop):
    viewer = await stack.user(shop="viewer")
    parcels = {"name": "parcels.csv", "content": "code,weight\n" + "".join(f"p{n},{n}\n" for n in range(1500))}

    turn = await viewer.chat(shop, "list parcels", attachments=[parcels])

    assert len(rows_of(await download(viewer, shop, turn))) == 1500


async def test_several_projects_download_in_full_with_their_totals_apart(stack, sales):
    admin, both = stack.admin, [sales, await stack.project(SALES)]
    listed = await admin.chat(sales, "list sales in January 2024", target_project_ids=both)
    counted = await admin.chat(sales, "how many sales", target_project_ids=both)

    book = openpyxl.load_workbook(io.BytesIO((await download(admin, sales, counted, "xlsx")).content))
    reply = await download(admin, sales, listed)

    assert (len(rows_of(reply)), reply.headers["x-total-rows"]) == (12_400, "12400")
    assert (book["Result"].max_row, book["Totals"]["A2"].value) == (3, 24_000)
