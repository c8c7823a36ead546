"""Suggested follow-ups work as the conversation's next message."""

import pytest


async def suggested(api, project, turn, **fields):
    [result] = turn["results"]
    asked = {"query": result["query"], "language": result["language"]}
    return (await api.call("suggest_follow_ups", project_id=project, **asked, **fields))["suggestions"]


@pytest.mark.parametrize(
    ("question", "among"),
    [
        ("revenue by channel last week", {"By day", "Compared with the previous period", "Only Organic"}),
        ("revenue by country last month", {"By channel", "Top 5"}),
        ("revenue", {"By month"}),
        ("DAU in the last 30 days", {"By platform"}),
        ("list orders yesterday", {"How many?"}),
        ("上周各渠道的收入", {"按平台看", "按天看", "与上期对比"}),
    ],
)
async def test_each_is_answered_with_no_model_and_keeps_the_period(admin, demo, demo_now, question, among):
    now = demo_now.isoformat()
    first = await admin.chat(demo, question, now=now)

    suggestions = await suggested(admin, demo, first, now=now)

    assert (len(suggestions), among - set(suggestions)) == (4, set())
    for text in suggestions:
        turn = await admin.chat(demo, f"#1 {text}", session_id=first["session_id"], now=now)
        before, after = (each["results"][0]["query"] for each in (first, turn))
        assert (after != before, after["period"]) == (True, before["period"])


async def test_none_names_what_the_caller_may_not_see(stack):
    script = """CREATE TABLE sales AS SELECT n AS id, (ARRAY['north', 'south', 'west'])[1 + n % 3] AS desk,
                'g' || n % 2 AS grade, (ARRAY[900, 5, 1])[1 + n % 3] AS amount
                FROM generate_series(1, 90) AS n; ANALYZE"""
    model = """tables: {sales: {key: [id], row_filters: {desk: desks}, measures: {amount: {}},
                                dimensions: {id: {}, desk: {}, grade: {hidden_from: [viewer]}}}}"""
    project = await stack.project(script, model=model)
    user = await stack.user({"desks": ["south", "west"]}, **{project: "viewer"})

    whole, own = [
        await suggested(api, project, await api.chat(project, "amount by desk")) for api in (stack.admin, user)
    ]

    assert (whole, own) == (["By grade", "Only north"], ["Only south"])


async def test_a_comparison_makes_a_series_only_of_a_period_longer_than_its_step(admin, demo, demo_now):
    async def last(*messages, session=None):
        for message in messages:
            turn = await admin.chat(demo, message, now=demo_now.isoformat(), session_id=session)
            session = turn["session_id"]
        return [turn["results"][0]["query"][key] for key in ("period", "compare", "grain")]

    assert await last("revenue last week", "year over year") == ["last week", ["previous_year"], None]
    assert await last("revenue this year", "month on month") == ["this year", ["previous_month"], "month"]
    assert await last("上月同比收入") == ["上月", ["previous_year"], None]
