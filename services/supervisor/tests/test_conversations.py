"""What a conversation holds: numbered results, attachments and a title. It is one user's."""

import base64
import json

import pytest

from support.model import Reply, calls, says

BUDGET = {"name": "budget.csv", "content": "team,planned cost\nweb,10.5\napps,20\n"}
POLICY = (
    "Refunds are paid within 14 days.\n\n" + "Filler about other things entirely.\n\n" * 400 + "退货运费由买家承担。"
)


async def talk(api, project, *messages, **first):
    turns = [await api.chat(project, messages[0], **first)]
    return turns + [await api.chat(project, message, session_id=turns[0]["session_id"]) for message in messages[1:]]


@pytest.mark.parametrize(
    ("message", "mark"),
    [("as a pie chart", "arc"), ("换成折线图", "line"), ("show @chart as a bar chart", "bar"), ("as a table", None)],
)
async def test_a_result_is_redrawn_with_no_new_query(admin, shop, message, mark):
    asked, redrawn = await talk(admin, shop, "orders by status", message)

    [before], [after] = asked["results"], redrawn["results"]

    assert (after["chart"] or {"mark": {"type": None}})["mark"]["type"] == mark
    assert (after | {"chart": 0}, redrawn["tool_calls"][0]["tool_name"]) == (before | {"chart": 0}, "show_result")


async def test_no_pie_is_made_of_what_does_not_add_up(admin, shop):
    [turn] = await talk(admin, shop, "average order value by status as a pie chart")

    assert (turn["results"][0]["chart"]["mark"]["type"], "pie chart needs" in turn["answer"]) == ("bar", True)


@pytest.mark.parametrize("reference", ["#1 only paid", "@chart1 only paid", "only paid #query 1"])
async def test_a_follow_up_builds_on_the_result_that_it_names(admin, shop, reference):
    *_, turn, missing = await talk(admin, shop, "orders by status", "how many customers", reference, "#9 only paid")

    assert turn["results"][0]["columns"] == ["status", "count(orders)"]
    assert (missing["status"], "#9" in missing["answer"]) == ("needs_clarification", True)


async def test_a_model_is_shown_the_results_referred_to_and_may_repeat_their_numbers(admin, shop, model):
    first, _ = await talk(admin, shop, "how many orders", "how many customers")
    model.will(says("That is 2,500 orders."))
    refs = [{"type": "chart", "id": "1"}]

    turn = await admin.chat(shop, "what do you make of it?", session_id=first["session_id"], context_refs=refs)

    assert (turn["answer"], "r1" in model.requests[0]["messages"][-1]["content"]) == ("That is 2,500 orders.", True)


async def test_every_table_is_named_when_asked(stack):
    project = await stack.project("".join(f"CREATE TABLE t{n}x (id int);" for n in range(60)))

    turn = await stack.admin.chat(project, "What data is there?")

    assert all(f"{n} x" in turn["answer"] for n in range(60)), turn["answer"]


async def test_an_attached_table_is_queryable_in_its_conversation_only(stack, shop):
    viewer = await stack.user(shop="viewer")
    before = await stack.sql("leadline", "SELECT count(*) FROM query.file_stores")

    asked, own, followed = await talk(
        viewer, shop, "planned cost by team", "how many orders", "only paid", attachments=[BUDGET]
    )
    elsewhere = await viewer.chat(shop, "planned cost by team")

    assert (asked["results"][0]["rows"], asked["results"][0]["from_attachments"]) == (
        [["apps", 20], ["web", 10.5]],
        True,
    )
    assert (own["results"][0]["rows"], followed["status"]) == ([[2500]], "success")
    assert elsewhere["status"] == "needs_clarification"
    await viewer.call("delete_conversation", project_id=shop, session_id=asked["session_id"])
    assert await stack.sql("leadline", "SELECT count(*) FROM query.file_stores") == before


async def test_a_model_queries_and_reads_attachments(admin, shop, model):
    document = {"name": "policy.txt", "content_base64": base64.b64encode(POLICY.encode("utf-16")).decode()}
    model.will(
        calls("query_data", query={"metrics": ["sum(budget.planned_cost)"]}, in_attachments=True),
        Reply(calls=[("read_attachment", {"name": "policy.txt", "about": "运费"})]),
        says("Refunds are paid within 14 days. The planned cost is 30.5."),
    )

    turn = await admin.chat(shop, "explain refunds and the budget", attachments=[BUDGET, document])

    assert turn["answer"].endswith("30.5.")
    assert "within 14 days" in model.requests[0]["messages"][-1]["content"]
    assert "买家承担" in json.dumps(model.requests[2]["messages"][-1], ensure_ascii=False)


async def test_with_no_model_a_document_is_quoted(admin, shop):
    _, turn = await talk(admin, shop, "here", "运费谁承担", attachments=[{"name": "policy.md", "content": POLICY}])

    assert "退货运费由买家承担" in turn["answer"]


async def test_an_attachment_that_cannot_be_read_says_why(admin, shop):
    picture = {"name": "a.png", "content_base64": base64.b64encode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").decode()}

    refused = await admin.post("/agent/chat", json={"project_id": shop, "message": "hi", "attachments": [picture]})
    unclear = await admin.chat(shop, "hi", attachments=[{"name": "d.csv", "content": "day,n\n01/02/2024,1\n"}])

    assert (refused.status_code, unclear["status"], "01/02/2024" in unclear["error"]) == (422, "error", True)


async def test_conversations_are_listed_renamed_and_nobody_elses(stack, shop):
    user, other = await stack.user(shop="viewer"), await stack.user(shop="admin")
    [old], [new] = await talk(user, shop, "how many orders"), await talk(user, shop, "how many customers")
    own = {"project_id": shop, "session_id": old["session_id"]}
    await user.call("rename_conversation", title="Mine", **own)

    page = await user.call("list_conversations", project_id=shop, limit=1)
    rest = await user.call("list_conversations", project_id=shop, cursor=page["next_cursor"])

    assert [item["title"] for item in page["items"] + rest["items"]] == ["how many customers", "Mine"]
    attempts = {"get_conversation": {}, "delete_conversation": {}, "rename_conversation": {"title": "x"}}
    attempts |= {"show_result": {"number": 1}, "read_attachment": {"name": "x"}}
    for api in (other, stack.admin):
        assert [(await api.attempt(name, **own, **more)).status_code for name, more in attempts.items()] == [404] * 5
        assert (await api.chat(shop, "#1", session_id=new["session_id"]))["results"] == []
