"""Segments that members define, against SQL written by hand."""

import base64
import csv

import pytest

from support.arcade import NOW, SQL, Arcade
from support.stack import same_rows

PAID = "SELECT player_id FROM o WHERE status = 'paid'"
AWAY = "id NOT IN (SELECT player_id FROM l WHERE logged_in_at >= '2025-03-14')"
LAPSED = f"""{AWAY} AND id IN ({PAID} AND ordered_at >= '2025-02-18' AND ordered_at < '2025-03-20'
                               GROUP BY 1 HAVING sum(amount) > 100)"""
IN_WORDS = "paid over 100 in the last 30 days and has not logged in for 7"
DEFINITIONS = {
    IN_WORDS: LAPSED,
    "近30天付费超过100且7天未登录": LAPSED,
    "最近30天付费超过100，并且7天没有登录的用户": LAPSED,
    "players who haven't logged in for 7 days": AWAY,
    "has not paid for 30 days": f"id NOT IN ({PAID} AND ordered_at >= '2025-02-19')",
    "30天未付费": f"id NOT IN ({PAID} AND ordered_at >= '2025-02-19')",
    "joined in February and has no orders": "extract(month FROM joined_at) = 2 AND id NOT IN (SELECT player_id FROM o)",
    "not on iOS, spent between 50 and 1,000": f"""coalesce(platform, '') <> 'iOS'
        AND id IN ({PAID} GROUP BY 1 HAVING sum(amount) BETWEEN 50 AND 1000)""",
    "spent less than 30": f"id NOT IN ({PAID} GROUP BY 1 HAVING sum(amount) >= 30)",
    "on iOS and Android": "platform IS NOT NULL",
    "has not logged in for a week": AWAY,
    "has an order over 80": "id IN (SELECT player_id FROM o WHERE amount > 80)",
}
ON_IOS = {"table": "players", "filters": [{"field": "platform", "values": ["iOS"]}]}
ON_ANDROID = {"table": "players", "filters": [{"field": "platform", "values": ["android"]}]}


@pytest.fixture(scope="module")
async def arcade(stack):
    return await Arcade.open(stack)


async def count(arcade, user, name):
    return (await user.ask(arcade.id, f"how many {name}"))["rows"]


@pytest.mark.parametrize("definition", DEFINITIONS)
async def test_words_pick_the_members_that_sql_picks(arcade, definition):
    for user in (arcade.analyst, arcade.northerner):
        draft = {"definition": definition}
        preview = await user.call("preview_segment", project_id=arcade.id, draft=draft, now=NOW, limit=200)

        members = await arcade.expected(user, f"SELECT id FROM p WHERE {DEFINITIONS[definition]}")
        [[everyone]] = await arcade.expected(user, "SELECT count(*) FROM p")
        assert 0 < len(members) < everyone
        assert (preview["size"], preview["out_of"]) == (len(members), everyone)
        assert same_rows([row[:1] for row in preview["members"]["rows"]], members)


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
        ("on iOS and likes cats", "“likes cats”"),
        ("spent over 100 or logged in yesterday", "cannot read"),
        ("on iOS last week", "cannot read"),
        ("players", "cannot read"),
        ("logged in and ordered last week", "whether the period also holds"),
        ("last week ordered and logged in", "whether the period also holds"),
        ("in the last 30 days spent over 100 and logged in at least 3 times", "whether the period also holds"),
        ("spent over 100 in the last 30 days and under 200", "cannot read"),
        ("近7天登录且下单", "whether the period also holds"),
        ("has no orders and logins", "whether the “not” also holds"),
    ],
)
async def test_unclear_words_are_refused(arcade, definition, reason):
    assert reason in await arcade.refusal(arcade.analyst, "preview_segment", draft={"definition": definition})


async def test_words_work_on_a_model_that_was_only_drafted(stack, arcade):
    project = await stack.project(SQL)
    spent = "SELECT player_id FROM o WHERE ordered_at >= '2025-02-{}' AND ordered_at < '2025-03-{}' GROUP BY 1"
    expected = {
        IN_WORDS: f"{AWAY} AND id IN ({spent.format(18, 20)} HAVING sum(amount) FILTER (WHERE status = 'paid') > 100)",
        "从未付费": f"id NOT IN ({PAID})",
        "has not ordered for 30 days": f"id NOT IN ({spent.format(19, 21)})",
    }

    for definition, condition in expected.items():
        draft = {"definition": definition}
        preview = await stack.admin.call("preview_segment", project_id=project, draft=draft, now=NOW)
        assert [[preview["size"]]] == await arcade.expected(stack.admin, f"SELECT count(*) FROM p WHERE {condition}")


async def test_a_shared_segment_is_named_in_questions_over_each_viewers_rows(arcade):
    await arcade.shared("segment", {"name": "lapsed payers", "definition": IN_WORDS})
    await arcade.shared("segment", {"name": "流失金主", "definition": IN_WORDS})
    sql = f"SELECT sum(amount) FROM o WHERE status = 'paid' AND player_id IN (SELECT id FROM p WHERE {LAPSED})"
    typed = {"metrics": ["revenue"], "filters": [{"field": "Lapsed Payers", "op": "in_segment"}]}

    for user in (arcade.analyst, arcade.northerner):
        expected = await arcade.expected(user, sql)
        for asked in ({"query_text": "revenue from lapsed payers"}, {"query_text": "流失金主的收入"}, {"query": typed}):
            assert same_rows((await user.call("query_data", project_id=arcade.id, now=NOW, **asked))["rows"], expected)
        for question in ("list lapsed payers", "流失金主有哪些"):
            listed = (await user.ask(arcade.id, question, now=NOW))["rows"]
            assert same_rows(
                [row[:1] for row in listed], await arcade.expected(user, f"SELECT id FROM p WHERE {LAPSED}")
            )
        others = await user.ask(arcade.id, "how many players excluding lapsed payers", now=NOW)
        assert others["rows"] == await arcade.expected(user, f"SELECT count(*) FROM p WHERE NOT ({LAPSED})")


async def test_a_name_means_the_callers_own_segment_as_it_is_now(arcade):
    ann, bob, viewer = await arcade.new_analyst(), await arcade.new_analyst(), arcade.northerner
    [[[ios]], [[android]]] = [
        await arcade.expected(ann, f"SELECT count(*) FROM p WHERE platform = '{name}'") for name in ("iOS", "Android")
    ]
    own = await arcade.shared("segment", {"name": "pets", **ON_IOS}, ann)
    assert await count(arcade, bob, "pets") == [[ios]]

    await arcade.shared("segment", {"name": "pets", **ON_ANDROID}, bob)
    assert [await count(arcade, user, "pets") for user in (ann, bob)] == [[[ios]], [[android]]]
    assert await count(arcade, ann, f"pets ({bob.user_id})") == [[android]]
    assert "pets" in await arcade.refusal(viewer, "query_data", query_text="how many pets")

    await ann.call("update_segment", project_id=arcade.id, id=own["id"], version=2, body={"name": "pets", **ON_ANDROID})
    assert await count(arcade, ann, "pets") == [[android]]


async def test_an_unshared_or_deleted_segment_stops_what_uses_it(arcade):
    owner, other = await arcade.new_analyst(), await arcade.new_analyst()
    record = await arcade.shared("segment", {"name": "darlings", **ON_IOS}, owner)
    await other.call("create_segment", project_id=arcade.id, body={"name": "dears", "definition": "darlings in North"})
    query, key = (await other.ask(arcade.id, "revenue from darlings"))["query"], {"id": record["id"]}
    assert await count(arcade, other, "dears") != [[0]]

    await owner.call("share_segment", project_id=arcade.id, version=2, grants={}, **key)
    for asked in ({"query": query}, {"query_text": "how many dears"}):
        assert "no longer be shared" in await arcade.refusal(other, "query_data", **asked)
    assert "no longer be shared" in await arcade.refusal(other, "export_segment", segment=record["id"])
    assert "darlings" in await arcade.refusal(other, "query_data", query_text="how many darlings")
    assert "darlings" not in str(await other.call("describe_data", project_id=arcade.id))

    await owner.call("query_data", project_id=arcade.id, query=query)
    await owner.call("delete_segment", project_id=arcade.id, **key)
    assert "may have been deleted" in await arcade.refusal(owner, "query_data", query=query)


@pytest.mark.parametrize("name", ["North", "revenue", "last week", "iOS players", "top players", "revenue by"])
async def test_a_name_cannot_change_what_other_questions_mean(arcade, name):
    assert "already mean" in await arcade.refusal(arcade.analyst, "create_segment", body={"name": name, **ON_IOS})


async def test_a_name_gives_way_to_a_value_that_its_author_could_not_see(stack, arcade):
    author = await stack.user({"regions": "North"}, **{arcade.id: "analyst"})
    await arcade.shared("segment", {"name": "East", **ON_IOS}, author)

    expected = await arcade.expected(arcade.analyst, "SELECT count(*) FROM p WHERE region = 'East'")
    assert await count(arcade, arcade.analyst, "players in East") == expected


async def test_a_description_for_a_question_has_few_segments_and_the_one_named(arcade):
    owner = await arcade.new_analyst()
    for number in range(22):
        await owner.call("create_segment", project_id=arcade.id, body={"name": f"flock{number}x", **ON_IOS})

    data = await owner.call("describe_data", project_id=arcade.id, about="revenue from flock21x")

    assert (len(data["segments"]), data["segments"][0]["label"]) == (20, "flock21x")


async def test_a_bad_change_saves_nothing(arcade):
    owner = await arcade.new_analyst()
    record = await owner.call("create_segment", project_id=arcade.id, body={"name": "stars", "definition": "on iOS"})
    circular = {"name": "stars", "table": "players", "filters": [{"field": "stars", "op": "in_segment"}]}
    key = {"id": record["id"], "version": 1}

    assert "already has" in await arcade.refusal(owner, "create_segment", body={"name": "Star", **ON_IOS})
    assert "stars" in await arcade.refusal(owner, "update_segment", body=circular, **key)
    stale = record["body"] | {"definition": "on Android"}
    assert "differ" in await arcade.refusal(owner, "update_segment", body=stale, **key)
    assert (await owner.call("update_segment", project_id=arcade.id, body=record["body"], **key))["version"] == 2


async def test_a_hidden_field_stays_hidden_behind_a_segment(arcade):
    filters = [{"field": "email", "op": "starts_with", "values": ["p1"]}]
    await arcade.shared("segment", {"name": "insiders", "table": "players", "filters": filters})

    assert await arcade.refusal(arcade.northerner, "query_data", query_text="how many insiders")
    assert await arcade.refusal(arcade.northerner, "preview_segment", segment="insiders")


async def test_an_export_has_the_viewers_members_and_columns(arcade):
    await arcade.shared("segment", {"name": "droids", **ON_ANDROID})

    for user in (arcade.analyst, arcade.northerner):
        file = await user.call("export_segment", project_id=arcade.id, segment="droids")
        heading, *rows = csv.reader(base64.b64decode(file["content_base64"]).decode("utf-8-sig").splitlines())
        expected = await arcade.expected(user, "SELECT id::text FROM p WHERE platform = 'Android'")
        assert same_rows([row[:1] for row in rows], expected)
        assert ("email" in str(heading).lower()) == (user is arcade.analyst)
        assert not any(cell.startswith("=") for row in rows for cell in row)


@pytest.mark.parametrize(
    ("message", "question"),
    [
        (f"create a segment called sleepers: {IN_WORDS}", "how many sleepers"),
        ("新建分群 沉睡金主：近30天付费超过100且7天未登录", "沉睡金主有多少"),
    ],
)
async def test_chat_saves_a_segment_with_no_model(arcade, message, question):
    [[size]] = await arcade.expected(arcade.analyst, f"SELECT count(*) FROM p WHERE {LAPSED}")

    saved = await arcade.analyst.chat(arcade.id, message, now=NOW)

    assert f" {size} " in saved["answer"]
    assert (await arcade.analyst.chat(arcade.id, question, now=NOW))["results"][0]["rows"] == [[size]]


async def test_a_saved_segment_outlives_a_renaming_and_its_month_stays_in_its_year(arcade):
    owner, at = await arcade.new_analyst(), {"project_id": arcade.id}
    base = await owner.call("create_segment", **at, body={"name": "minnows", **ON_IOS})
    body = {"name": "fry", "definition": "minnows who ordered in February"}
    built = await owner.call("create_segment", **at, body=body)
    await owner.call("update_segment", **at, id=base["id"], version=1, body={"name": "sprats", **ON_IOS})

    again = await owner.call("update_segment", **at, id=built["id"], version=1, body=body | {"description": "Small"})

    assert again["body"] == built["body"] | {"description": "Small"}
    assert built["body"]["related"][0]["period"]["start"].endswith("-02-01")
