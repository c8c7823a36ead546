"""Saved analyses, filter templates and comparisons, against SQL written by hand, with and without a row filter."""

import pytest

from support.arcade import NOW, Arcade
from support.stack import comparable, same_rows

PAID = [{"field": "status", "values": ["paid"]}]
SALES = "FROM o WHERE status = 'paid' AND ordered_at::date BETWEEN"
FEBRUARY = "joined_at >= '2025-02-01' AND joined_at < '2025-03-01'"


@pytest.fixture(scope="module")
async def arcade(stack):
    return await Arcade.open(stack)


@pytest.fixture(params=["analyst", "northerner"])
def user(arcade, request):
    return getattr(arcade, request.param)


async def run(arcade, user, of, more=None, **body):
    """Saved and shared by the analyst, and run by the user."""
    record = await arcade.shared("analysis", {"title": "Test", "of": of, **body})
    return await user.call("run_analysis", project_id=arcade.id, id=record["id"], now=NOW, **more or {})


async def cells(arcade, user, *selects):
    return [(await arcade.expected(user, f"SELECT {select}"))[0][0] for select in selects]


def campaign(start, end, *metrics, **days):
    return {"kind": "campaign", "metrics": metrics, "start": start, "end": end, **days}


def columns(result):
    return [list(column) for column in zip(*result["rows"], strict=True)][1:]


def changes(before, *later):
    return [None, *(float(value) / float(before) - 1 for value in later)]


async def test_a_trend_has_each_weeks_figures(arcade, user):
    result = await run(arcade, user, {"kind": "trend", "metrics": ["Revenue"]}, period="February", grain="week")

    sql = f"SELECT date_trunc('week', ordered_at)::date, sum(amount) {SALES} '2025-02-01' AND '2025-02-28' GROUP BY 1"
    assert same_rows(result["rows"], await arcade.expected(user, sql))


@pytest.mark.parametrize("hours", [100, 400])
async def test_a_funnel_counts_the_chosen_steps_in_order_and_in_time(arcade, user, hours):
    steps = [{"rows": "players"}, *[{"rows": "orders.player", "filters": PAID}] * 2]
    result = await run(arcade, user, {"kind": "funnel", "steps": steps, "within_hours": hours}, period="February")

    bought = f"""(SELECT count(DISTINCT ordered_at) FROM o WHERE player_id = p.id AND status = 'paid'
                  AND ordered_at BETWEEN joined_at AND joined_at + interval '{hours} hours')"""
    counts = await cells(arcade, user, *(f"count(*) FROM p WHERE {FEBRUARY} AND {bought} >= {n}" for n in range(3)))
    assert counts[0] > counts[1] > counts[2] > 0
    assert same_rows(result["rows"], [[*counts, counts[2] / counts[0]]])


async def test_retention_goes_by_the_chosen_event(arcade, user):
    of = {"kind": "retention", "returns": {"rows": "orders.player", "filters": PAID}, "unit": "week", "ages": [2, 1]}
    result = await run(arcade, user, of, period="February", dimensions=["players.platform"])

    back = """avg((EXISTS (SELECT FROM o WHERE player_id = p.id AND status = 'paid'
              AND date_trunc('week', ordered_at) = date_trunc('week', joined_at) + interval '{} weeks'))::int)"""
    sql = f"SELECT platform, count(*), {back.format(1)}, {back.format(2)} FROM p WHERE {FEBRUARY} GROUP BY 1"
    assert same_rows(result["rows"], await arcade.expected(user, sql))


async def test_a_campaign_compares_whole_windows_of_one_length(arcade, user):
    result = await run(arcade, user, campaign("2025-02-10", "2025-02-19", "revenue", "active"))

    days = ("'2025-01-31' AND '2025-02-09'", "'2025-02-10' AND '2025-02-19'", "'2025-02-20' AND '2025-03-01'")
    revenue = await cells(arcade, user, *(f"sum(amount) {SALES} {each}" for each in days))
    active = "count(DISTINCT player_id) FROM l WHERE logged_in_at::date BETWEEN"
    players = await cells(arcade, user, *(f"{active} {each}" for each in days))
    assert comparable(columns(result)) == comparable([revenue, changes(*revenue), players, changes(*players)])


async def test_a_window_in_progress_says_so_and_is_compared_per_whole_day(arcade):
    user = arcade.analyst
    result = await run(arcade, user, campaign("2025-03-06", "2025-03-15", "revenue", "dau", "revenue / active"))

    days = {
        "'2025-02-24' AND '2025-03-05'": 10,
        "'2025-03-06' AND '2025-03-15'": 10,
        "'2025-03-16' AND '2025-03-19'": 4,
    }
    a_day = await cells(arcade, user, *(f"sum(amount) / {count} {SALES} {each}" for each, count in days.items()))
    visits = "count(DISTINCT (player_id, logged_in_at::date)) / {}.0 FROM l WHERE logged_in_at::date BETWEEN {}"
    dau = await cells(arcade, user, *(visits.format(count, each) for each, count in days.items()))
    _, *found, _, of_the_ratio = columns(result)
    assert comparable(found) == comparable([a_day, changes(*a_day), dau, changes(*dau)])
    assert [change is None for change in of_the_ratio] == [True, False, True]
    assert ["in progress" in row[0] for row in result["rows"]] == [False, False, True]


async def test_unequal_windows_are_compared_per_day(arcade):
    user = arcade.analyst
    result = await run(arcade, user, campaign("2025-02-10", "2025-02-12", "revenue", days_before=9, days_after=1))

    days = {"'2025-02-01' AND '2025-02-09'": 9, "'2025-02-10' AND '2025-02-12'": 3, "'2025-02-13' AND '2025-02-13'": 1}
    a_day = await cells(arcade, user, *(f"sum(amount) / {count} {SALES} {each}" for each, count in days.items()))
    assert comparable(columns(result)[1:]) == comparable([a_day, changes(*a_day)])


async def test_a_window_that_has_not_begun_has_no_value(arcade):
    result = await run(arcade, arcade.analyst, campaign("2025-03-20", "2025-03-24", "revenue"))

    [_, during, after] = result["rows"]
    assert "not begun" in after[0]
    assert (during[2:], after[1:]) == ([None, None], [None, None, None])


async def test_a_template_adds_its_filters_and_sets_the_period(arcade, user):
    body = {"title": "iOS", "filters": [{"field": "players.platform", "values": ["ios"]}], "period": "January"}
    template = {"filter_template_id": (await arcade.shared("filter_template", body))["id"]}
    on_ios = "AND player_id IN (SELECT id FROM p WHERE platform = 'iOS')"
    months = ("'2025-01-01' AND '2025-01-31'", "'2025-02-01' AND '2025-02-28'")
    january, february = await cells(arcade, user, *(f"sum(amount) {SALES} {each} {on_ios}" for each in months))

    trend = {"kind": "trend", "metrics": ["revenue"]}
    result = await run(arcade, user, trend, template, period="February", grain="month")
    assert same_rows(result["rows"], [["2025-01-01", january]])

    asked = {"metrics": ["revenue"], "periods": ["February", "January"], "now": NOW}
    result = await user.call("compare_periods", project_id=arcade.id, **asked, **template)
    assert same_rows(result["rows"], [[february, january, february - january, february / january - 1]])
    assert "28 and 31 days" in " ".join(result["notes"])


async def test_several_periods_come_in_order_with_their_changes(arcade, user):
    weeks = [("2025-02-17", "2025-02-23"), ("2025-02-03", "2025-02-09"), ("2025-03-03", "2025-03-09")]
    periods = [{"start": start, "end": end} for start, end in weeks]
    asked = {"metrics": ["revenue", "count(orders)"], "periods": periods, "now": NOW}

    result = await user.call("compare_periods", project_id=arcade.id, **asked)

    a, b, c = await cells(arcade, user, *(f"sum(amount) {SALES} '{x}' AND '{y}'" for x, y in sorted(weeks)))
    counts = (f"count(*) FROM o WHERE ordered_at::date BETWEEN '{x}' AND '{y}'" for x, y in sorted(weeks))
    expected = [[a, b, c], [None, b / a - 1, c / b - 1], await cells(arcade, user, *counts)]
    assert comparable(columns(result)[:3]) == comparable(expected)


async def test_the_events_on_offer_are_those_with_a_time(arcade):
    events = (await arcade.northerner.call("list_events", project_id=arcade.id))["items"]

    assert [(event["rows"], event["of"], event["has_cohorts"]) for event in events] == [
        ("players", "players", False),
        ("logins.player", "players", True),
        ("orders.player", "players", True),
        ("orders", "orders", False),
    ]


async def test_what_is_not_shared_cannot_be_run_or_applied(arcade):
    async def private(kind, **body):
        return (await arcade.analyst.call(f"create_{kind}", project_id=arcade.id, body=body))["id"]

    trend, viewer = {"kind": "trend", "metrics": ["revenue"]}, arcade.northerner
    own, template = (
        await private("analysis", title="A", of=trend),
        await private("filter_template", title="T", period="May"),
    )
    await private("segment", name="secret ones", definition="on iOS")
    using = await arcade.shared(
        "analysis", {"title": "B", "of": trend, "filters": [{"field": "secret ones", "op": "in_segment"}]}
    )

    assert "no analysis" in await arcade.refusal(viewer, "run_analysis", id=own)
    applied = {"analysis": {"of": trend}, "filter_template_id": template}
    assert "no filter template" in await arcade.refusal(viewer, "run_analysis", **applied)
    assert "no segment" in await arcade.refusal(viewer, "run_analysis", id=using["id"])


@pytest.mark.parametrize(
    ("kind", "body", "reason"),
    [
        ("filter_template", {"filters": [{"field": "players.colour", "values": ["red"]}]}, "colour"),
        ("filter_template", {"filters": [{"field": "orders.amount", "op": "gt", "values": ["lots"]}]}, "number"),
        ("filter_template", {"period": "whenever"}, "whenever"),
        ("analysis", {"of": {"kind": "trend", "metrics": ["luck"]}}, "luck"),
        ("analysis", {"of": {"kind": "funnel", "steps": [{"rows": "players"}, {"rows": "orders"}]}}, "same"),
        ("analysis", {"of": {"kind": "funnel", "steps": [{"rows": "players"}, {"rows": "players.region"}]}}, "same"),
        ("analysis", {"of": {"kind": "retention", "returns": {"rows": "orders"}}}, "join"),
        ("analysis", {"of": campaign("2025-02-02", "2025-02-01", "revenue")}, "ends after"),
    ],
)
async def test_what_cannot_be_said_exactly_is_not_saved(arcade, kind, body, reason):
    assert reason in await arcade.refusal(arcade.analyst, f"create_{kind}", body={"title": "Bad", **body})
