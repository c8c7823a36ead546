"""Files as banks, shops and ad platforms export them, with only the drafted model or a pack."""

import random

import pytest

from support.stack import same_rows, unique

ORDERS = """
    CREATE TABLE orders (id int PRIMARY KEY, ordered_on date, channel text, amount numeric);
    INSERT INTO orders VALUES (1, '2024-03-01', 'search', 300), (2, '2024-03-02', 'social', 40);
"""
SPEND = "day,channel,spend\n2024-03-01,search,10\n2024-03-02,search,40\n2024-03-02,social,5\n2024-03-02,radio,3\n"
LINES = """Name,Email,Financial Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Country
#1,a@x.org,paid,EUR,27.50,2024-01-01 10:00,1,Pen,2.50,DE
#1,a@x.org,,,,2024-01-01 10:00,2,Ink,10.00,
#2,b@x.org,voided,EUR,17.50,2024-01-02 10:00,1,Ink,10.00,FR
#2,b@x.org,,,,2024-01-02 10:00,1,Pen,2.50,
#3,a@x.org,paid,EUR,15.00,2024-01-03 10:00,1,Ink,10.00,FR
"""


async def loaded(admin, files):
    await admin.load(project := unique("export"), files)
    return project


async def rows(user, project, question):
    return (await user.ask(project, question))["rows"]


async def refusal(user, project, question):
    reply = await user.attempt("query_data", project_id=project, query_text=question)
    assert reply.status_code != 200, reply.text
    return reply.json()


@pytest.fixture(scope="module")
async def ads(stack):
    project = await stack.project(ORDERS)
    await stack.admin.load(project, {"ad_spend.csv": SPEND})
    await stack.admin.call("define_metric", project_id=project, name="roas", definition="revenue divided by ad spend")
    return project


async def test_a_table_named_after_its_measure_means_the_measure(admin, ads):
    both = [["search", 300, 50], ["social", 40, 5], ["radio", 0, 3]]

    for question in ("revenue and ad spend by channel", "各渠道的收入和花费", "各渠道的收入和广告花费"):
        assert await rows(admin, ads, question) == both
    assert await rows(admin, ads, "roas for search") == [[6]]
    assert await rows(admin, ads, "number of ad spends") == [[4]]


async def test_a_second_metric_is_never_read_as_the_first_again(stack):
    project = await stack.project(ORDERS)

    assert "together" in (await refusal(stack.admin, project, "revenue and spend by channel"))["message"]


async def test_a_value_that_only_one_side_has_filters_both(admin, ads):
    assert await rows(admin, ads, "roas for radio") == [[0]]
    assert "No order is known to have the channel radio" in (await refusal(admin, ads, "revenue for radio"))["message"]


async def test_a_ratio_of_some_rows_to_all_rows_is_refused(stack):
    admin, project = stack.admin, await stack.project(ORDERS)
    text = (await admin.call("get_semantic_model", project_id=project))["yaml"]
    text = text.replace("    dimensions:\n", "    row_filters: {channel: channels}\n    dimensions:\n")
    await admin.call("apply_semantic_model", project_id=project, yaml=text)
    await admin.load(project, {"ad_spend.csv": SPEND})
    await admin.call("define_metric", project_id=project, name="roas", definition="revenue divided by spend")
    viewer = await stack.user({"channels": ["search"]}, **{project: "viewer"})

    for question in ("roas", "roas by channel", "roas for social"):
        assert "same row filter" in (await refusal(viewer, project, question))["message"]
    assert await rows(viewer, project, "roas for search") == [[6]]


@pytest.mark.parametrize("accounts", [["main"], ["main", "savings"]])
async def test_a_balance_is_that_of_the_closing_row_in_any_order(admin, accounts):
    chance, lines, closing, balances = random.Random(4), [], [], dict.fromkeys(accounts, 1000)
    for day in range(1, 21):
        for account in accounts:
            moves = [25, -25] if day % 5 == 0 else [chance.randint(-90, 90) for _ in range(chance.randint(1, 4))]
            for move in moves:
                balances[account] += move
                sides = f"{-move}," if move < 0 else f",{move}"
                lines.append(f"2024-03-{day:02},{account},{chance.choice('ABC')},{sides},{balances[account]}")
        closing.append([f"2024-03-{day:02}", sum(balances.values())])
    chance.shuffle(lines)
    project = await loaded(admin, {"bank.csv": "\n".join(["Date,Account,Description,Debit,Credit,Balance", *lines])})

    assert await rows(admin, project, "balance") == [closing[-1][1:]]
    assert await rows(admin, project, "balance by day") == closing
    assert same_rows(await rows(admin, project, "balance by account"), list(balances.items()))
    assert "one of its entries" in (await refusal(admin, project, "balance by description"))["message"]


@pytest.mark.parametrize("payees", ["AABB", "ABCD"])
async def test_a_balance_with_nothing_to_order_its_rows_is_declined(admin, payees):
    lines = [f"2024-03-0{1 + n // 2},{payee},{90 - 7 * n}" for n, payee in enumerate(payees)]
    project = await loaded(admin, {"bank.csv": "\n".join(["Date,Description,Balance", *lines])})

    for question in ("balance", "total balance"):
        assert "came last" in (await refusal(admin, project, question))["message"]


async def test_a_balance_whose_entries_do_not_add_up_says_why_it_is_empty(admin):
    lines = [f"2024-03-{n + 1:02},A,5,{100 + 5 * n}" for n in range(20)] + ["2024-03-21,A,5,200", "2024-03-21,B,7,300"]
    project = await loaded(admin, {"bank.csv": "\n".join(["Date,Description,Amount,Balance", *lines])})

    broken, sound = [await admin.ask(project, question) for question in ("balance", "balance on 2024-03-20")]

    assert (broken["rows"], sound["rows"]) == ([[None]], [[195]])
    assert ["may be missing" in " ".join(result["notes"]) for result in (broken, sound)] == [True, False]


async def test_an_orders_total_on_each_of_its_lines_counts_once(admin):
    text = """Order Number,Order Date,Order Status,Order Total,Item Name,Quantity
7,2024-01-01,completed,30.50,Pen,1
7,2024-01-01,completed,30.50,Ink,2
8,2024-01-02,completed,30.50,Pen,4
9,2024-01-02,cancelled,8,Pen,1
9,2024-01-02,cancelled,8,Ink,1
"""
    project = await loaded(admin, {"web_orders.csv": text})

    assert await rows(admin, project, "revenue and average order value") == [[69, 23]]
    assert await rows(admin, project, "quantity by item") == [["Pen", 6], ["Ink", 3]]
    assert "one of its lines" in (await refusal(admin, project, "revenue by item"))["message"]
    await admin.call("apply_metric_pack", project_id=project, pack="shop")
    assert await rows(admin, project, "revenue") == [[61]]
    assert "each row that repeats it" in str(await admin.call("export_semantic_model", project_id=project))


async def test_lifetime_value_is_made_as_long_as_there_is_one_currency(stack, admin):
    project = await stack.project("""
        CREATE TABLE orders (id int PRIMARY KEY, customer_id int, ordered_on date, currency text, amount numeric);
        INSERT INTO orders VALUES (1, 1, '2024-01-05', 'EUR', 10), (2, 2, '2024-01-09', 'EUR', 20),
            (3, 1, '2024-03-05', 'EUR', 5);
    """)
    await admin.call("apply_metric_pack", project_id=project, pack="shop")
    asked = {"project_id": project, "query": {"metrics": ["ltv(1)"]}, "fresh": True}

    assert (await admin.call("query_data", **asked))["rows"] == [[15]]
    await stack.sql(project, "INSERT INTO orders VALUES (4, 2, '2024-01-10', 'JPY', 900)")
    assert "several currencies" in (await admin.attempt("query_data", **asked)).json()["message"]


async def test_an_orders_fields_on_its_first_line_hold_for_all_its_lines(admin):
    project = await loaded(admin, {"orders_export.csv": LINES})

    assert await rows(admin, project, "how many orders") == [[3]]
    assert await rows(admin, project, "revenue") == [[60]]
    assert await rows(admin, project, "lineitem quantity by country") == [["DE", 3], ["FR", 3]]
    for question in ("revenue by lineitem name", "revenue for Ink"):
        assert "one of its lines" in (await refusal(admin, project, question))["message"]

    await admin.call("apply_metric_pack", project_id=project, pack="shop")
    assert await rows(admin, project, "orders and revenue") == [[2, 42.5]]

    roles = {"amount": "lineitem_quantity * lineitem_price"}
    await admin.call("apply_metric_pack", project_id=project, pack="shop", roles=roles)
    assert await rows(admin, project, "revenue by lineitem name") == [["Ink", 30], ["Pen", 2.5]]


async def test_a_row_filter_on_a_first_line_field_covers_the_other_lines(stack):
    admin, project = stack.admin, await loaded(stack.admin, {"orders_export.csv": LINES})
    await admin.call("apply_metric_pack", project_id=project, pack="shop")
    text = (await admin.call("get_semantic_model", project_id=project))["yaml"]
    text = text.replace("    dimensions:\n", "    row_filters: {country: countries}\n    dimensions:\n", 1)
    await admin.call("apply_semantic_model", project_id=project, yaml=text)
    viewer = await stack.user({"countries": ["DE"]}, **{project: "viewer"})

    assert await rows(viewer, project, "total lineitem quantity") == [[3]]
    assert await rows(viewer, project, "new customers") == [[1]]


async def test_orders_are_counted_by_their_number_whatever_comes_before_the_tables_name(admin):
    text = "Order Number,Order Date,Item,Quantity\n7,2024-01-01,Pen,1\n7,2024-01-01,Ink,2\n8,2024-01-02,Pen,1\n"

    assert await rows(admin, await loaded(admin, {"web_orders.csv": text}), "how many orders") == [[2]]


async def test_a_pack_leaves_out_the_statuses_that_a_later_file_brings(admin):
    def month(number, statuses):
        lines = [f"{number}{n},2024-0{number}-1{n},c{number}{n},{status},10" for n, status in enumerate(statuses)]
        return {f"orders_2024-0{number}.csv": "\n".join(["order_id,order_date,customer_id,status,amount", *lines])}

    project = await loaded(admin, month(1, ["paid", "paid", "cancelled", "pending", "held"]))
    choices = {"orders.status:pending": False, "orders.status:held": True}
    await admin.call("apply_metric_pack", project_id=project, pack="shop", leave_out=choices)
    await admin.call("set_metric_semantics", project_id=project, metric="revenue", names=["takings"])

    await admin.load(project, month(2, ["paid", "Cancelled", "refunded", "test", "failed", "Pending", "Held"]))

    assert await rows(admin, project, "takings by month") == [["2024-01-01", 30], ["2024-02-01", 20]]
    assert await rows(admin, project, "new customers") == [[5]]
    assert await rows(admin, project, "refunds") == [[10]]


async def test_income_leaves_out_the_rows_that_are_spending(admin):
    text = "交易时间,收/支,金额(元)\n2024-03-01,收入,10.5\n2024-03-02,支出,4\n2024-03-03,收入,2\n2024-03-04,/,70\n"
    project = await loaded(admin, {"支付账单.csv": text})

    assert await rows(admin, project, "总收入") == [[12.5]]
    assert await rows(admin, project, "总支出") == [[4]]
    assert "按收支分开" in (await refusal(admin, project, "总金额"))["message"]
    await admin.call("apply_metric_pack", project_id=project, pack="shop")
    assert await rows(admin, project, "总收入") == [[12.5]]


@pytest.mark.parametrize(
    ("name", "came", "went", "total"),
    [
        ("type", "Income", "Expense,", None),
        ("side", "CR", "DR,", None),
        ("side", "CR", "DR,-", 8),
        ("card", "credit", "debit,", 16),
    ],
)
async def test_amounts_that_went_both_ways_are_added_only_if_they_are_signed(admin, name, came, went, total):
    text = f"day,{name},amount\n2024-03-01,{came},10\n2024-03-02,{went}4\n2024-03-03,{came},2\n"
    project = await loaded(admin, {"entries.csv": text})

    assert (await rows(admin, project, f"total amount by {name}"))[0] == [came, 12]
    if total:
        assert await rows(admin, project, "total amount") == [[total]]
    for question in () if total else ("total amount", "amount by day", "average amount"):
        assert f"by {name}" in (await refusal(admin, project, question))["message"]


async def test_a_ratio_column_is_the_ratio_of_totals_or_is_declined(admin):
    text = """Day,Cost,Impr.,Clicks,CTR,Avg. CPC,Conversions,Cost / conv.,Bounce rate
2024-01-01,10.00,100,30,30.00%,0.33,4,2.50,41%
2024-01-02,50.00,900,20,2.22%,2.50,1,50.00,77%
"""
    project = await loaded(admin, {"campaigns.csv": text})

    for question, value in {"ctr": 0.05, "average ctr": 0.05, "cpc": 1.2, "cost per conversion": 12}.items():
        assert await rows(admin, project, question) == [[value]]
    assert "from its parts" in (await refusal(admin, project, "bounce rate"))["message"]


async def test_metrics_of_one_name_are_offered_with_their_tables(admin):
    files = {"orders.csv": "order_id,amount\n1,5\n2,6\n", "invoices.csv": "invoice_id,total\n1,7.5\n2,8\n"}
    project = await loaded(admin, files)

    for question in ("revenue", "收入"):
        choices = (await refusal(admin, project, question))["details"]["suggestions"]
        assert sorted([await rows(admin, project, choice) for choice in choices]) == [[[11]], [[15.5]]]
