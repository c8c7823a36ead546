import shutil

import pytest

from support.cluster import replicas_of
from support.documents import HANDBOOK, LOCKED_WORD, add, pdf, search, send, sources
from support.model import calls, says, scripted_model
from support.stack import eventually, unique


@pytest.fixture
def shelf():
    return unique("shelf")


async def test_with_no_model_keywords_find_a_passage_and_say_so(admin, shelf):
    await add(admin, shelf, "handbook.md", HANDBOOK)
    manual = await add(admin, shelf, "manual.pdf", pdf("Welcome", "Descale the boiler in a hotel monthly."))
    found = await search(admin, shelf, "How is the boiler descaled?", top_k=1)

    assert [(each["source"], each["page"]) for each in found["references"]] == [("manual.pdf", 2)]
    assert (found["found"], found["mode"]) == (True, "keyword") and "no embedding model" in found["notes"][0]
    assert "三十天" in (await search(admin, shelf, "发票什么时候提交？"))["references"][0]["content"]
    assert await sources(admin, shelf, "hotels", document_ids=[manual["id"]]) == ["manual.pdf"]
    assert not (await search(admin, shelf, "Which comet returns each year to Jupiter?"))["found"]
    assert not await sources(admin, unique("other"), "hotels")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", lambda: pdf(None), "is scanned"),
        ("a.pdf", lambda: pdf("Secret", password="x"), "is encrypted"),
        ("a.docx", lambda: LOCKED_WORD, "is encrypted. Save a copy without the password"),
        ("a.txt", lambda: b"", "is empty"),
        ("a.md", lambda: b" \n", "is empty"),
        ("a.docx", lambda: b"no archive", "is damaged"),
        ("a.txt", lambda: b"a" * (50 * 2**20 + 1), "too large"),
    ],
)
async def test_a_bad_file_is_refused_with_its_cause(admin, shelf, name, content, cause):
    reply = await send(admin, shelf, name, content())

    assert reply.status_code in (413, 422) and cause in reply.json()["message"]
    assert (await admin.call("list_documents", scenario_id=shelf))["items"] == []


async def test_a_document_is_read_in_order_replaced_and_deleted(admin, shelf):
    first = await add(admin, shelf, "handbook.md", HANDBOOK)
    which = {"document_id": first["id"]}
    assert (await add(admin, shelf, "handbook.md", HANDBOOK))["id"] == first["id"]
    start = await admin.call("read_document", **which, limit=2)
    rest = await admin.call("read_document", **which, cursor=start["next_cursor"])
    assert [each["number"] for each in start["items"] + rest["items"]] == [1, 2, 3]

    assert not (await send(admin, shelf, "bad.txt", " ", replaces=first["id"])).is_success
    assert await sources(admin, shelf, "hotels") == ["handbook.md"]
    await add(admin, shelf, "new.txt", "Hotels are booked centrally.", replaces=first["id"])
    assert await sources(admin, shelf, "hotels") == ["new.txt"]
    assert (await admin.attempt("read_document", **which, cursor=start["next_cursor"])).status_code == 404

    await admin.call("delete_document", **which)
    assert await sources(admin, shelf, "hotels") == []


async def test_a_document_is_private_until_it_is_shared(stack, admin, shelf):
    await admin.call("create_project", project_id=shelf)
    ann, bob, eve = await stack.user(**{shelf: "analyst"}), await stack.user(**{shelf: "viewer"}), await stack.user()
    which = {"document_id": (await add(ann, shelf, "a.md", HANDBOOK))["id"]}

    async def finders():
        return [user for user in (ann, bob, eve, admin) if await sources(user, shelf, "hotels")]

    assert await finders() == [ann]
    assert (await bob.attempt("read_document", **which)).status_code == 404
    await ann.call("share_document", **which, project_id=shelf)
    assert await finders() == [ann, bob, admin]
    assert (await bob.attempt("delete_document", **which)).status_code == 403
    assert (await send(bob, shelf, "b.txt", "x")).status_code == 403
    assert (await ann.attempt("share_document", **which, everyone=True)).status_code == 403


async def test_vectors_are_rebuilt_for_a_new_model_and_after_the_index_is_lost(stack, admin, shelf):
    await add(admin, shelf, "a.txt", "what is it")  # Only stop words, so only its vector can find it.

    async def is_found():
        found = await search(admin, shelf, "what is it")
        return found["references"] and (found["mode"], found["notes"]) == ("hybrid", [])

    assert not await is_found()
    async with scripted_model() as server:
        try:
            for name in ("one", "two"):
                await admin.call("set_model_endpoint", agent="embedding", model=name, base_url=server.url, api_key="k")
                await eventually(is_found, 60)
                [document] = (await admin.call("list_documents", scenario_id=shelf))["items"]
                assert document["embedding_model"].startswith(f"openai/{name}@")
            async with stack.without("knowledge"):
                shutil.rmtree(stack.settings.index)
            await eventually(is_found)
            async with stack.without("knowledge"):
                (stack.settings.index / "0" / "chroma.sqlite3").write_bytes(b"damaged" * 1000)
            await eventually(is_found)
        finally:
            await admin.call("delete_model_endpoint", agent="embedding")


async def test_the_chat_model_searches_and_may_quote_a_number(admin, shelf, shop, model):
    await add(admin, shelf, "handbook.md", HANDBOOK)
    answer = "Hotels are refunded up to 140 euros a night."
    model.will(calls("search_documents", scenario_id=shelf, query="hotels"), says(answer))

    assert (await admin.chat(shop, "What does our handbook say on hotels?"))["answer"] == answer
    assert "search_documents" in [tool["function"]["name"] for tool in model.requests[0]["tools"]]


@pytest.mark.crashes
async def test_a_kill_while_chunks_are_written_leaves_nothing_and_the_file_is_taken_up_again(
    stack, admin, shelf, tmp_path
):
    waiting = """SELECT client_port FROM pg_locks JOIN pg_stat_activity USING (pid)
                 WHERE NOT granted AND relation = 'knowledge.chunks'::regclass"""
    async with replicas_of(stack, "knowledge", tmp_path, count=3, LOCAL_EMBEDDINGS="off") as replicas:
        async with stack.locked("leadline", "knowledge.chunks IN SHARE MODE"):
            await add(admin, shelf, "handbook.md", HANDBOOK, wait="false")
            [(port,)] = await eventually(lambda: stack.sql("leadline", waiting), 60)
            [worker] = [replica for replica in replicas if port in replica.ports("ESTABLISHED")]
            worker.process.kill()
            worker.process.wait()
            assert not await stack.sql("leadline", "SELECT 1 FROM knowledge.documents WHERE scenario_id = $1", shelf)
        await eventually(lambda: sources(admin, shelf, "hotels"), 60)
        [document] = (await admin.call("list_documents", scenario_id=shelf))["items"]
        assert len((await admin.call("read_document", document_id=document["id"]))["items"]) == 3
        assert all([await sources(admin, shelf, "hotels") for _ in range(10)])
        await admin.call("delete_document", document_id=document["id"])
        assert not any([await sources(admin, shelf, "hotels") for _ in range(10)])
