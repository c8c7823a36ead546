import asyncio

import pytest

from support.stack import unique


@pytest.fixture
async def project(stack):
    return await stack.project("CREATE TABLE orders (id int PRIMARY KEY); INSERT INTO orders VALUES (1), (2)")


async def received(admin, project, **filters):
    return (await admin.call("list_feedback", project_id=project, **filters))["items"]


async def test_feedback_is_changed_read_back_and_removed(stack, project):
    user = await stack.user(**{project: "viewer"})
    first = await user.chat(project, "how many orders")
    second = await user.chat(project, "who will churn", session_id=first["session_id"])

    async def own():
        page = await user.call("get_conversation_feedback", project_id=project, session_id=first["session_id"])
        return [(item["turn_id"], item["useful"], item["comment"]) for item in page["items"]]

    await user.call("set_feedback", turn_id=second["turn_id"], useful=False)
    await user.call("set_feedback", turn_id=first["turn_id"], useful=False, comment="too few")
    await user.call("set_feedback", turn_id=first["turn_id"], useful=True, comment="对了")
    assert await own() == [(first["turn_id"], True, "对了"), (second["turn_id"], False, "")]
    assert [item["turn_id"] for item in await received(stack.admin, project, useful=False)] == [second["turn_id"]]
    page = await stack.admin.call("list_feedback", project_id=project, limit=1)
    rest = await received(stack.admin, project, cursor=page["next_cursor"])
    assert [item["turn_id"] for item in page["items"] + rest] == [first["turn_id"], second["turn_id"]]

    await user.call("remove_feedback", turn_id=first["turn_id"])
    assert await own() == [(second["turn_id"], False, "")]


async def test_an_admin_sees_the_question_and_answer_only_while_they_are_shared(stack, admin, project):
    user = await stack.user(**{project: "viewer"})
    turn = await user.chat(project, "how many orders")
    for share in (False, True, False):
        await user.call("set_feedback", turn_id=turn["turn_id"], useful=False, comment="hm", share=share)

        [item] = await received(admin, project)

        assert (item["question"], item["answer"]) == (("how many orders", turn["answer"]) if share else (None, None))
        assert (item["user_id"], item["comment"], item["trace_id"]) == (user.user_id, "hm", turn["trace_id"])


async def test_nobody_reaches_anothers_feedback(stack, admin, project):
    user = await stack.user(**{project: "analyst"})
    turn = await user.chat(project, "how many orders")
    await user.call("set_feedback", turn_id=turn["turn_id"], useful=True)

    await admin.call("remove_feedback", turn_id=turn["turn_id"])
    refusals = [
        await admin.attempt("set_feedback", turn_id=turn["turn_id"], useful=False, share=True),
        await admin.attempt("get_conversation_feedback", project_id=project, session_id=turn["session_id"]),
        await user.attempt("list_feedback", project_id=project),
    ]

    assert [reply.status_code for reply in refusals] == [404, 404, 403]
    assert [item["useful"] for item in await received(admin, project)] == [True]


async def test_deleting_a_conversation_takes_the_words_and_leaves_the_vote(admin, project):
    turn = await admin.chat(project, "how many orders")
    await admin.call("set_feedback", turn_id=turn["turn_id"], useful=False, comment="private", share=True)

    await admin.call("delete_conversation", project_id=project, session_id=turn["session_id"])

    [item] = await received(admin, project)
    assert (item["useful"], item["comment"], item["question"], item["answer"]) == (False, "", None, None)
    await admin.call("remove_feedback", turn_id=turn["turn_id"])
    assert await received(admin, project) == []


async def test_a_turn_takes_feedback_only_once_it_has_ended(stack, admin, project):
    async with stack.locked(project, "orders"):
        turn = await admin.call("start_turn", project_id=project, message="how many orders", session_id=unique("s"))
        assert (await admin.attempt("set_feedback", turn_id=turn["turn_id"], useful=True)).status_code == 409
        await admin.call("cancel_turn", turn_id=turn["turn_id"])

    await asyncio.gather(*(admin.call("set_feedback", turn_id=turn["turn_id"], useful=False) for _ in range(3)))

    assert len(await received(admin, project)) == 1
