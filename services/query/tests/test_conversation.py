"""Follow-ups and remembered choices, through the chat."""

import pytest

from support.stack import same_rows, unique

ORDERS = "FROM sales.orders LEFT JOIN sales.customers ON id = customer_id"
MARCH = "to_char(ordered_at, 'YYYYMM') = '202403'"
APRIL = "to_char(ordered_at, 'YYYYMM') = '202404'"


async def conversation(api, project, *messages):
    session = unique("session")
    for message in messages:
        reply = await api.chat(project, message, session_id=session)
    return reply


@pytest.mark.parametrize(
    ("messages", "sql"),
    [
        (["orders in March 2024", "only Brazil"], f"SELECT count(*) {ORDERS} WHERE {MARCH} AND country = 'Brazil'"),
        (
            ["orders in Brazil in March 2024", "what about Japan", "and April 2024?"],
            f"SELECT count(*) {ORDERS} WHERE {APRIL} AND country = 'Japan'",
        ),
        (["orders in Brazil in March 2024", "all countries"], f"SELECT count(*) {ORDERS} WHERE {MARCH}"),
        (
            ["revenue by country in March 2024", "by status", "top 2"],
            f"SELECT status, sum(total_amount) {ORDERS} WHERE {MARCH} GROUP BY 1 ORDER BY 2 DESC LIMIT 2",
        ),
        (
            ["2024年3月巴西的订单数", "那2024年4月呢", "收入呢"],
            f"SELECT sum(total_amount) {ORDERS} WHERE {APRIL} AND country = 'Brazil'",
        ),
        (["orders in Brazil", "also Japan"], f"SELECT count(*) {ORDERS} WHERE country IN ('Brazil', 'Japan')"),
        (["orders over $200", "under $50"], f"SELECT count(*) {ORDERS} WHERE total_amount < 50"),
        (
            ["share of orders by country", "only Japan"],
            f"SELECT 'Japan', avg((country IS NOT DISTINCT FROM 'Japan')::int) {ORDERS}",
        ),
        (["orders in Brazil in March 2024", "how many offices"], "SELECT 3"),
        (
            ["which employees have a salary over 68000", "in which cities?"],
            "SELECT DISTINCT city FROM hr.employees JOIN hr.offices USING (office_id) WHERE salary > 68000",
        ),
        (["list customers in Japan", "how many?"], "SELECT count(*) FROM sales.customers WHERE country = 'Japan'"),
    ],
)
async def test_a_follow_up_edits_the_query_before(stack, shop, messages, sql):
    reply = await conversation(stack.admin, shop, *messages)

    assert reply["status"] == "success", reply["answer"]
    assert same_rows(reply["results"][0]["rows"], await stack.sql(shop, sql)), reply["results"][0]["understood"]


@pytest.mark.parametrize("messages", [["only Brazil"], ["how many orders", "top 3"]])
async def test_a_follow_up_with_nothing_to_edit_is_declined(admin, shop, messages):
    assert (await conversation(admin, shop, *messages))["status"] == "needs_clarification"


@pytest.mark.parametrize(
    ("unclear", "alike"), [("trips by city", "total distance by city"), ("revnue by country", "revnue by status")]
)
async def test_a_choice_is_remembered_for_its_user_until_forgotten(stack, shop, unclear, alike):
    user, other, session = await stack.user(**{shop: "viewer"}), await stack.user(**{shop: "viewer"}), unique("session")
    choice = (await user.chat(shop, unclear, session_id=session))["suggestions"][0]
    [chosen] = (await user.chat(shop, choice, session_id=session))["results"]

    [again], [similar] = [(await user.chat(shop, question))["results"] for question in (unclear, alike)]

    assert again["rows"] == chosen["rows"]
    assert again["notes"] != chosen["notes"]
    assert any(chosen["query"][key] == similar["query"][key] for key in ("metrics", "dimensions"))
    assert (await other.chat(shop, unclear))["status"] == "needs_clarification"
    await user.call("forget_choices", project_id=shop)
    assert (await user.chat(shop, unclear))["status"] == "needs_clarification"
