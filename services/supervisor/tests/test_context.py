"""What a model is sent stays within budget, however long the conversation or the turn. The model is scripted."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leadline.contracts.errors import TooLarge
from leadline.runtime.models import count_tokens
from leadline.supervisor.memory.fitting import Prompt, cost, fit
from leadline.supervisor.planning import MAX_QUERIES, MAX_ROUNDS
from support.model import KEY, Reply, calls, says
from support.stack import eventually, unique

COUNT = {"metrics": ["count(orders)"]}
TEXTS = st.builds(str.__mul__, st.sampled_from(["word ", "收入", "12,", '"\\', "é"]), st.integers(1, 600))


@st.composite
def rounds(draw, most):
    messages = []
    for _ in range(draw(st.integers(0, most))):
        ids = [unique("call") for _ in range(draw(st.integers(1, 3)))]
        sent = [{"id": id, "function": {"name": "f", "arguments": draw(TEXTS)}} for id in ids]
        messages.append({"role": "assistant", "tool_calls": sent})
        replies = [json.dumps({"result": "r7", "rows": draw(TEXTS)}, ensure_ascii=False) for _ in ids]
        messages += [
            {"role": "tool", "tool_call_id": id, "content": text} for id, text in zip(ids, replies, strict=True)
        ]
    return messages


def said(role):
    return TEXTS.map(lambda text: {"role": role, "content": text})


TURNS = st.builds(lambda asked, work, answer: [asked, *work, answer], said("user"), rounds(2), said("assistant"))
QUESTIONS = st.lists(said("user"), min_size=1, max_size=3).map(lambda items: sorted(items, key=cost, reverse=True))
SUMMARIES = st.tuples(said("user"), said("assistant")).map(list)


def is_paired(messages):
    waiting = []
    for message in messages:
        if message["role"] == "tool":
            if not waiting or waiting.pop(0) != message["tool_call_id"]:
                return False
        elif waiting:
            return False
        else:
            waiting = [call["id"] for call in message.get("tool_calls") or ()]
    return not waiting


@given(
    st.builds(Prompt, said("system"), SUMMARIES, st.lists(TURNS, max_size=4), QUESTIONS, rounds(6)),
    st.integers(0, 15_000),
)
def test_a_prompt_fits_with_its_calls_paired_unless_its_fixed_part_cannot(prompt, tokens):
    if cost(prompt.system) + cost(prompt.questions[-1]) > tokens:
        with pytest.raises(TooLarge, match="LEADLINE_MAX_INPUT_TOKENS"):
            fit(prompt, tokens)
        return

    messages = fit(prompt, tokens)

    assert (count_tokens(messages) <= tokens, is_paired(messages), messages[0]) == (True, True, prompt.system)
    assert any(question in messages for question in prompt.questions)
    assert all("r7" in message["content"] for message in messages if message["role"] == "tool")


def assert_within_budget(model):
    for request in model.requests:
        assert count_tokens(request["messages"], request.get("tools") or ()) <= 16_000
        assert (request.get("max_tokens") or request["max_completion_tokens"], is_paired(request["messages"])) == (
            4000,
            True,
        )


async def tidied(stack):
    async def is_done():
        return not await stack.sql("leadline", "SELECT FROM supervisor.conversations WHERE tidy_at IS NOT NULL")

    await eventually(is_done)


async def test_in_200_turns_the_prompt_stays_within_budget_and_the_fact_of_turn_3_applies(stack, shop, model):
    user, own = await stack.user(shop="viewer"), {"project_id": shop, "session_id": unique("session")}
    before = await stack.admin.call("get_context_metrics")
    special = {3: "from now on only Germany", 7: "total salary by office"}
    for number in range(1, 201):
        message = special.get(number, f"orders over {number} by status")
        if number % 50 == 0:
            message = "tally what was bought, salary aside"
            model.will(calls("query_data", query=COUNT), says(f"Digest {number}."))
        turn = await user.chat(shop, message, session_id=own["session_id"])
        assert turn["status"] == "success", turn["answer"]
        await tidied(stack) if number % 50 == 0 else None

    [[german]] = await stack.sql(
        shop, "SELECT count(*) FROM sales.orders JOIN sales.customers ON id = customer_id WHERE country = 'Germany'"
    )
    system, summary, *history, question = [message["content"] for message in model.requests[-2]["messages"]]
    assert (turn["results"][0]["rows"], "country is Germany" in system) == ([[german]], True)
    assert ("Digest 150." in summary, "total salary by office" in question) == (True, True)
    assert [text.split("\n")[0] for text in history[1::2]] == [
        f"orders over {number} by status" for number in range(195, 200)
    ]
    assert (await user.call("get_context", **own))["summary"] == "Digest 200."
    assert_within_budget(model)
    after = await stack.admin.call("get_context_metrics")
    assert [after[name] - before[name] for name in ("model_calls", "compactions")] == [8, 4]
    assert 0 < after["mean_compression_ratio"] < 1
    assert (await user.attempt("get_context_metrics")).status_code == 403


async def long_conversation(api, shop, first):
    session = unique("session")
    for message in (first, *(f"orders over {number}" for number in range(15))):
        await api.chat(shop, message, session_id=session)
    return session


async def test_a_number_in_a_summary_is_no_evidence(stack, admin, shop, model):
    session = await long_conversation(admin, shop, "how many trips")
    model.will(says("Fine."), says("There were 77,123 orders."))
    await admin.chat(shop, "explain", session_id=session)
    await tidied(stack)
    model.will(says("There were 77,123 orders."), says("I cannot say."))

    turn = await admin.chat(shop, "explain again", session_id=session)

    await tidied(stack)
    assert ("77,123" in model.requests[2]["messages"][1]["content"], turn["answer"]) == (True, "I cannot say.")


async def test_extraction_stands_in_for_a_model_that_fails_and_recall_reads_chinese(stack, admin, shop, model):
    session = await long_conversation(admin, shop, "各门店的销售额")
    model.will(says("好。"), Reply(status=401))

    await admin.chat(shop, "解释一下之前门店的情况", session_id=session)

    await tidied(stack)
    assert "各门店的销售额" in model.requests[0]["messages"][-1]["content"]
    assert "orders over 9" in (await admin.call("get_context", project_id=shop, session_id=session))["summary"]


async def test_older_turns_are_recalled_by_embedding_where_there_is_an_embedder(stack, admin, shop, model):
    await admin.call("set_model_endpoint", agent="embedding", model="openai/near", base_url=model.url, api_key=KEY)
    try:
        session = await long_conversation(admin, shop, "how many trips")
        # Documents of other tests are embedded again, for the new model.
        assert not [text for text in model.embedded if "how many trips" in text or "orders over" in text]
        model.will(says("Fine."), says("Digest."), says("Fine."))
        for message in ("explain", "explain how many trips"):
            await admin.chat(shop, message, session_id=session)
            await tidied(stack)
    finally:
        await admin.call("delete_model_endpoint", agent="embedding")

    material = json.loads(model.requests[-1]["messages"][-1]["content"].splitlines()[1])
    assert [len(material[0]["related_earlier_turns"]), "trips" in material[0]["related_earlier_turns"][0]] == [3, True]
    assert "explain how many trips" in model.embedded


async def test_the_longest_turn_on_500_tables_stays_within_budget(stack, admin, model):
    columns = ", ".join(f"md5((n + {k})::text) AS words_{k}" for k in range(6))
    tables = "".join(f"CREATE TABLE regional_archive_{n} (id int, label text, amount numeric);" for n in range(499))
    project = await stack.project(
        f"{tables} CREATE TABLE notes AS SELECT n AS id, {columns} FROM generate_series(1, 99) n"
    )
    session = unique("session")
    for _ in range(15):
        await admin.chat(project, "list notes", session_id=session)
    queries = [calls("query_data", sql=f"SELECT * FROM notes WHERE id > {n}", final=False) for n in range(MAX_QUERIES)]
    others = [
        calls("find_tools", about=f"saved query {n}") if n % 2 else calls("describe_data", about=f"archive {n}")
        for n in range(MAX_ROUNDS - MAX_QUERIES - 1)
    ]
    model.will(*others, *queries, says("Done."), says("Digest."))
    documents = [{"name": f"{n}.txt", "content": "退货运费由买家承担。" * 2000} for n in range(3)]

    turn = await admin.chat(
        project, "解释退货" * 1000, session_id=session, context_refs=list(range(1, 11)), attachments=documents
    )

    await tidied(stack)
    assert (turn["answer"], len(turn["results"])) == ("Done.", MAX_QUERIES)
    assert_within_budget(model)
    *_, older, _, latest, _ = model.requests[MAX_ROUNDS - 1]["messages"]
    assert (json.loads(older["content"])["result"], "rows" in json.loads(latest["content"])) == ("r34", True)
    assert len({request["messages"][0]["content"] for request in model.requests[:MAX_ROUNDS]}) <= 2
