"""Files become tables: atomically, once each, and in a way that can be undone."""

import asyncio
import random
from datetime import datetime, timedelta

import asyncpg
import pytest

from leadline.contracts import limits
from leadline.contracts.files import LoadOptions
from leadline.gateway import uploads
from leadline.query.files import changing
from leadline.query.files.access import FileServer
from leadline.query.files.grouping import group
from leadline.query.files.reading.reader import Part
from leadline.runtime.secrets import Vault
from support.stack import eventually, unique

HEADER = "Order ID,Order Date,Channel,Amount\n"
MARCH = HEADER + "1,2024-03-01,web,10.10\n2,2024-03-01,shop,20.20\n3,2024-03-02,web,30\n"
OVERLAPPING = HEADER + "3,2024-03-02,web,35\n4,2024-03-02,web,1\n5,2024-03-03,shop,2\n"
PAYMENTS = "id,paid on,amount\n1,2024-01-01,2500\n2,2024-01-02,100\n"
APRIL = "amount ,CHANNEL,order date,order id\n100,web,2024-04-01,6\n"


@pytest.fixture
async def project(admin):
    name = unique("files")
    await admin.load(name, {"orders_2024-03.csv": MARCH})
    return name


async def amounts(admin, project):
    return dict(await admin.rows(project, 'SELECT "Order ID", "Amount" FROM orders'))


async def store_of(stack, project):
    return (await stack.sql("leadline", "SELECT name FROM query.file_stores WHERE project_id = $1", project))[0][0]


async def test_a_file_is_asked_about_with_no_modelling(admin):
    project = unique("files")

    loaded = await admin.load(project, {"orders.csv": MARCH})

    assert (await admin.ask(project, "revenue by channel"))["rows"] == [["web", 40.1], ["shop", 20.2]]
    assert all([(await admin.ask(project, example))["rows"] for example in loaded["examples"]])
    assert loaded["examples"]


async def test_next_months_file_joins_the_table_by_column_name(admin, project):
    await admin.ask(project, "revenue")

    [load] = (await admin.load(project, {"Orders April 2024.csv": APRIL}))["loads"]

    assert (load["table"], load["action"], load["rows_added"]) == ("orders", "add", 1)
    assert (await admin.ask(project, "revenue"))["rows"] == [[160.3]]


async def test_a_file_loaded_before_is_skipped_whatever_the_mode(admin, project):
    files = {"a/copy of it.csv": MARCH, "orders_2024-04.csv": APRIL, "orders_2024-04 (1).csv": APRIL}

    loaded = await admin.load(project, files, mode="add")

    assert [part["file"] for load in loaded["loads"] for part in load["parts"]] == ["orders_2024-04.csv"]
    assert len(loaded["notes"]) == 2
    assert len(await amounts(admin, project)) == 4


@pytest.mark.parametrize(
    ("mode", "count", "total"), [("update", 5, 68.3), ("replace_dates", 5, 68.3), ("add", 6, 98.3), ("replace", 3, 38)]
)
async def test_an_overlap_asks_and_each_choice_can_be_undone(admin, project, mode, count, total):
    before = await amounts(admin, project)
    asked = await admin.upload(project, {"orders.csv": OVERLAPPING})
    details = asked.json()["details"]
    assert (asked.status_code, await amounts(admin, project)) == (409, before)
    assert {"mode": mode} in [choice["options"] for choice in details["choices"]]

    [load] = (await admin.call("load_files", project_id=project, uploads=details["uploads"], mode=mode))["loads"]
    assert await admin.rows(project, 'SELECT count(*), sum("Amount") FROM orders') == [[count, total]]
    assert (await admin.call("list_file_tables", project_id=project))["tables"][0]["rows"] == count

    await admin.call("undo_load", project_id=project, load_id=load["load_id"])
    assert await amounts(admin, project) == before
    listed = (await admin.call("list_loads", project_id=project))["items"]
    assert [bool(item["undone_at"]) for item in listed] == [True, False]


async def test_overlapping_exports_in_one_load_are_noticed_but_files_for_regions_are_not(admin):
    project, same = unique("files"), "day,units\n2024-01-02,5\n"
    exports = {"s_2024-01-02.csv": same + "2024-01-01,1\n", "s_2024-01-03.csv": same + "2024-01-03,2\n"}

    assert (await admin.upload(project, exports)).json()["code"] == "needs_choice"
    await admin.load(project, exports, mode="replace_dates")
    await admin.load(
        project, {"north.csv": same, "south.csv": "day,units\n2024-01-02,7\n"}, table="regions", separate=True
    )

    assert await admin.rows(project, "SELECT sum(units) FROM s") == [[8]]
    assert await admin.rows(project, "SELECT file_name, units FROM regions") == [["north", 5], ["south", 7]]


async def test_identical_rows_are_kept_within_a_file_and_noticed_between_files(admin):
    project = unique("files")
    await admin.load(project, {"counts.csv": "item,units\ntea,1\ntea,1\n"})

    again = await admin.upload(project, {"counts.csv": "item,units\ntea,1\ncake,2\n"})

    assert await admin.rows(project, "SELECT count(*) FROM counts") == [[2]]
    assert "1 of the new rows are the same" in again.json()["message"]


async def test_daily_files_without_dates_are_dated_by_their_names(admin):
    project = unique("files")
    await admin.load(project, {f"visits/2024-03-0{day}.csv": f"page,views\nhome,{day}\n" for day in (1, 2)})
    await admin.load(project, {"Downloads/20240303.csv": "page,views\nhome,9\n"})

    rows = (await admin.ask(project, "views by day"))["rows"]

    assert rows == [["2024-03-01", 1], ["2024-03-02", 2], ["2024-03-03", 9]]


async def test_an_update_keeps_the_columns_that_its_file_lacks(admin, project):
    await admin.load(project, {"fix.csv": "Order ID,Amount\n2,99\n"}, table="Orders", mode="update")

    assert await admin.rows(project, 'SELECT "Channel", "Amount" FROM orders WHERE "Order ID" = 2') == [["shop", 99]]


async def test_a_renamed_column_asks_and_a_new_one_goes_with_its_undo(admin, project):
    renamed = await admin.upload(project, {"orders.csv": APRIL.replace("amount", "total")})
    wider = await admin.load(project, {"orders.csv": HEADER.strip() + ",Tax\nA7,2024-05-01,web,1,0.5\n"})
    assert await admin.rows(project, 'SELECT sum("Tax"), max("Order ID") FROM orders') == [[0.5, "A7"]]
    await admin.call("undo_load", project_id=project, load_id=2)

    assert "lacks Amount" in renamed.json()["message"]
    assert len(wider["loads"][0]["notes"]) == 2
    assert "Tax" not in (await admin.call("get_semantic_model", project_id=project))["yaml"]


@pytest.mark.parametrize("delimiter", ",;")
async def test_long_columns_of_dates_arrive_whole_in_every_common_layout(admin, delimiter):
    layouts = ["{0.month}/{0.day}/{0.year} {0.hour}:{0:%M}", "{0:%d/%m/%Y %H:%M:%S}", "{0:%d.%m.%Y %H:%M}"]
    layouts += ["{0.year}/{0.month}/{0.day} {0.hour}:{0:%M}", "{0:%Y-%m-%dT%H:%M}", "{0:%d-%m-%Y}", "{0:%m/%d/%Y} 0:00"]
    project, moments = unique("files"), [datetime(2023, 1, 1) + timedelta(minutes=97 * n) for n in range(8000)]
    lines = [
        delimiter.join(["2,5" if delimiter == ";" else '"a,b"', *(f.format(m) for f in layouts), str(m)])
        for m in moments
    ]

    await admin.load(project, {"t.csv": "\n".join([delimiter.join("xabcdefgz"), *lines])})

    same = "a = z AND b = z AND c = z AND d = z AND e = z AND f = CAST(z AS date) AND g = f"
    assert await admin.rows(project, f"SELECT count(*) FROM t WHERE {same}") == [[8000]]


async def test_a_column_that_was_empty_takes_the_type_of_its_first_values(admin):
    project = unique("files")
    await admin.load(project, {"fees.csv": "day,units,fee\n2024-01-01,1,\n"})

    await admin.load(project, {"fees.csv": "day,units,FEE\n2024-01-02,1,2.5\n"})

    assert (await admin.ask(project, "total fee"))["rows"] == [[2.5]]


async def test_revenue_is_never_a_count_of_sales_nor_a_round_amount_a_year(admin):
    project = unique("files")
    await admin.load(project, {"sales.csv": "id,day,widgets\n1,2024-01-01,5\n", "payments.csv": PAYMENTS})

    assert (await admin.ask(project, "how many payments over 2000"))["rows"] == [[1]]
    assert [(await admin.ask(project, word))["rows"] for word in ("revenue", "销售额")] == [[[2600]]] * 2


async def test_a_load_whose_rows_were_replaced_is_undone_only_after_that_load(admin, project):
    await admin.load(project, {"orders.csv": OVERLAPPING}, mode="update")

    early = await admin.attempt("undo_load", project_id=project, load_id=1)
    for load_id in (2, 1):
        await admin.call("undo_load", project_id=project, load_id=load_id)

    assert (early.status_code, (await admin.call("list_file_tables", project_id=project))["tables"]) == (409, [])
    assert (await admin.load(project, {"orders.csv": MARCH}))["loads"][0]["action"] == "create"


async def test_random_loads_and_undos_leave_what_a_list_would(admin):
    project, dice, states, next_id = unique("files"), random.Random(4), [], 0
    rows = []
    for step in range(14):
        if len(states) > 1 and dice.random() < 0.3:
            load_id, rows = states.pop()
            await admin.call("undo_load", project_id=project, load_id=load_id)
        else:
            new = [(dice.randint(1, 9), dice.randint(1, 5), 100 * step + n) for n in range(dice.randint(1, 5))]
            mode, next_id = dice.choice(["add", "update", "replace_dates", "update", "replace"]), next_id + 1
            text = "id,day,units\n" + "".join(f"{key},2024-01-0{day},{units}\n" for key, day, units in new)
            await admin.load(project, {"t.csv": text}, mode=mode, key=["id"])
            states.append((next_id, rows))
            at = {"update": 0, "replace_dates": 1}.get(mode, 2)
            rows = [] if mode == "replace" else [row for row in rows if row[at] not in {item[at] for item in new}]
            rows = [*rows, *new]
        stored = await admin.rows(project, "SELECT id, CAST(extract(day FROM day) AS int), units FROM t")
        assert sorted(map(tuple, stored)) == sorted(rows)


async def test_one_bad_file_loads_nothing_of_the_others(admin, project):
    files = {"people.csv": "id,name\n1,a\n", "orders.csv": HEADER + "9,2024-06-01,web,much\n"}

    reply = await admin.upload(project, files)

    assert (reply.status_code, "much" in reply.json()["message"]) == (422, True)
    assert [t["name"] for t in (await admin.call("list_file_tables", project_id=project))["tables"]] == ["orders"]


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "day,n\n01/02/2024,1\n"])
async def test_a_first_load_that_fails_leaves_nothing(stack, bus, content):
    project, count = unique("files"), "SELECT (SELECT count(*) FROM pg_database), (SELECT count(*) FROM pg_roles)"
    before = await stack.sql("postgres", count)

    reply = await stack.admin.upload(project, {"x.csv": content})

    assert reply.json()["code"] in ("invalid_file", "needs_choice")
    assert await stack.sql("postgres", count) == before
    assert project not in (await stack.admin.call("whoami"))["roles"]


async def test_too_much_is_refused_before_it_is_read(admin, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 100)
    monkeypatch.setattr(uploads, "_FORM", 0)

    reply = await admin.upload("big", {"x.csv": MARCH})

    assert (reply.status_code, reply.json()["message"]) == (413, limits.UPLOAD_TOO_LARGE)


async def test_a_repeated_request_loads_once(admin, project):
    options = {"headers": {"Idempotency-Key": unique("key")}, "mode": "add", "again": True}

    first, second = [await admin.upload(project, {"orders.csv": APRIL}, **options) for _ in range(2)]
    other = await admin.upload(project, {"orders.csv": OVERLAPPING}, **options)

    assert (first.json(), other.status_code) == (second.json(), 409)
    assert await admin.rows(project, "SELECT count(*) FROM orders") == [[4]]


async def test_two_loads_of_one_file_at_once_load_it_once(admin):
    project = unique("files")

    await asyncio.gather(*(admin.load(project, {"orders.csv": MARCH}) for _ in range(3)))

    assert len(await amounts(admin, project)) == 3


async def test_a_failure_between_the_rows_and_the_model_is_made_good(admin, project, monkeypatch):
    async def die(*_):
        raise RuntimeError("the process died")

    async def answers():
        return (await admin.attempt("query_data", project_id=project, query_text="number of people")).is_success

    with monkeypatch.context() as patch:
        patch.setattr(changing, "after_load", die)
        assert (await admin.upload(project, {"people.csv": "id,name\n1,a\n"})).status_code == 500

    assert await eventually(answers)


async def test_a_projects_login_reads_its_own_tables_and_nothing_else(stack, project):
    other = unique("files")
    await stack.admin.load(other, {"secrets.csv": "a,b\n1,2\n"})
    own = FileServer(stack.dsn(), Vault(stack.settings.secret_key)).reader(await store_of(stack, project)).url

    for database in ("leadline", await store_of(stack, other)):
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await asyncpg.connect(own, database=database)
    connection = await asyncpg.connect(own)
    assert await connection.fetchval("SELECT count(*) FROM leadline_files.orders") == 3
    for statement in ("DELETE FROM leadline_files.orders", "TABLE leadline_history.loads", "CREATE TABLE t ()"):
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await connection.execute(statement)
    await connection.close()


async def test_only_a_projects_admin_loads_and_an_upload_is_its_senders(stack, project):
    analyst, owner = await stack.user(**{project: "analyst"}), await stack.user(**{project: "admin"})
    waiting = (await stack.admin.upload(project, {"orders.csv": OVERLAPPING})).json()["details"]["uploads"]

    assert (await analyst.upload(project, {"orders.csv": APRIL})).status_code == 403
    assert (await owner.upload(unique("new"), {"orders.csv": APRIL})).status_code == 404
    assert (await owner.attempt("load_files", project_id=project, uploads=waiting, mode="add")).status_code == 404
    assert (await owner.upload(project, {"orders.csv": APRIL})).status_code == 200


@pytest.mark.parametrize("table", ['x"; DROP TABLE loads; --', "loads", "staged", "#moving", "销售 50%", "é" * 90])
async def test_any_name_is_only_a_name(admin, project, table):
    file = {"../../etc/it's.csv": "select,a.b,销售额\nx,y,1\n"}

    [load] = (await admin.load(project, file, table=table))["loads"]
    await admin.load(project, file, table=table, mode="replace")
    await admin.call("undo_load", project_id=project, load_id=3)

    assert (await admin.ask(project, "销售额 by select"))["rows"] == [["x", 1]]
    await admin.call("delete_file_table", project_id=project, table=load["table"])
    assert [t["name"] for t in (await admin.call("list_file_tables", project_id=project))["tables"]] == ["orders"]


async def test_joins_between_files_are_found(admin):
    project = unique("files")
    files = {
        "raw_customers.csv": "id,country\n1,DE\n2,FR\n",
        "lookup.csv": "Branch,Region\nA,north\nB,south\n",
        "raw_orders.csv": "id,user_id,Branch,amount\n1,1,A,5\n2,1,B,6\n3,2,B,7\n",
    }
    await admin.load(project, files)

    assert (await admin.ask(project, "revenue by country"))["rows"] == [["DE", 11], ["FR", 7]]
    assert (await admin.ask(project, "revenue by region"))["rows"] == [["south", 13], ["north", 5]]


@pytest.mark.parametrize(
    ("names", "tables"),
    [
        (["in/Sales_2024-01.csv", "sales Feb 2024.csv", "sales-Q3.csv", "sales (2).csv"], ["sales"]),
        (["daily/2024-01-01.csv", "daily/2024-01-02.csv"], ["daily"]),
        (["销售2024年1月.csv", "销售 三月.csv"], ["销售"]),
        (["budget.csv", "actual.csv", "top_100.csv", "utf8.csv"], ["budget", "actual", "top_100", "utf8"]),
        (["market_share.csv", "decisions.csv", "20240101.csv"], ["market_share", "decisions"]),
    ],
)
def test_files_name_their_tables(names, tables):
    parts = [Part(at, at, name, None, ["a", "b"]) for at, name in enumerate(names)]

    assert [each.table for each in group(parts, LoadOptions(), {})] == tables
