"""A number belongs to a period, a filter and a metric, also where no row says so. Today is Wednesday 2024-07-17."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest

from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.gate import Gate
from leadline.contracts.data import DataDescription
from leadline.contracts.results import QueryResult

NOW = datetime(2024, 7, 17, 20, tzinfo=UTC)
WEEK, MONTH = ("2024-07-08", "2024-07-14"), ("2024-06-01", "2024-06-30")
METRICS = {"revenue": "revenue", "arpu": "ARPU", "orders": "orders", "spend": "revenue per user"}
DATA = DataDescription(
    **dict.fromkeys(("project_id", "description", "source", "time_zone"), ""),
    version=1,
    table_names=[],
    examples=[],
    metrics=[{"name": name, "label": label} for name, label in METRICS.items()],
    tables=[
        {
            **dict.fromkeys(("name", "label", "sql", "row", "time"), ""),
            **{part: [] for part in ("joins", "metrics", "measures")},
            "dimensions": [{"name": "platform", "label": "platform", "values": ["iOS", "Android", "Other", "paid"]}],
        }
    ],
)


def revenue(rows, *periods, by=None, op=None, zone="UTC", findings=()):
    money = {"label": "revenue", "role": "metric", "format": "money", "adds_up": True}
    columns = {"day": {"label": "day", "role": "time", "grain": "day"}} if by == "day" else {}
    columns |= {by: {"label": by, "role": "dimension"}} if by == "platform" else {}
    columns |= {"revenue": money}
    if len(periods) > 1:
        columns |= {"revenue in period 2": money, "revenue change": money | {"is_change": True}}
    period, *others = ({"start": start, "end": end} for start, end in periods)
    filters = [{"field": "players.platform", "op": op, "values": ["iOS"]}] if op else []
    return QueryResult(
        columns=list(columns),
        column_info=list(columns.values()),
        rows=rows,
        row_count=len(rows),
        total_rows=len(rows),
        truncated=False,
        query={"metrics": ["revenue"], "filters": filters, "compare": others},
        sql="",
        as_of=NOW,
        language="en",
        understood={
            "text": "revenue",
            "metrics": [{"label": "revenue", "definition": "sum of amount where status is paid"}],
            "period": period,
            "compared_with": others,
            "filters": {None: [], "in": ["platform is iOS"], "not_in": ["platform is not iOS"]}[op],
            "time_zone": zone,
        },
        notes=[],
        findings=[{"text": text} for text in findings],
    )


FINDINGS = [
    "Revenue fell 20%, from 5,000.00 to 4,000.00 (2024-07-16 against 2024-07-15).",
    "The cause is in platform = iOS and country = United States, where it fell 45%, from 2,000.00 to 1,100.00. "
    "That makes -900.00, or 90% of the change.",
    "For everything else it fell 3.3%, from 3,000.00 to 2,900.00.",
    "The largest parts by channel are channel = Organic (-610.00) and channel = TikTok (-390.00).",
]
RESULTS = {
    "week": revenue([[9548.67]], WEEK),
    "month": revenue([[41200]], MONTH),
    "from_sunday": revenue([[9548.67]], ("2024-07-07", "2024-07-13")),
    "tokyo": revenue([[700]], ("2024-07-17", "2024-07-17"), zone="Asia/Tokyo"),
    "days": revenue([[f"2024-07-{n}", n * 10] for n in range(10, 17)], ("2024-07-10", "2024-07-16"), by="day"),
    "so_far": revenue([[500, 400, 100]], ("2024-07-15", "2024-07-17"), ("2024-07-08", "2024-07-10")),
    "march": revenue([[500, 400, 100]], ("2024-03-01", "2024-03-31"), ("2024-02-01", "2024-02-29")),
    "ios": revenue([[5796]], WEEK, op="in"),
    "not_ios": revenue([[3752]], WEEK, op="not_in"),
    "platforms": revenue([["iOS", 607], ["Android", 393]], WEEK, by="platform"),
    "why": revenue([], ("2024-07-16", "2024-07-16"), findings=FINDINGS),
}


def check(names, text, question="How is it going?", **values):
    evidence = Evidence(NOW)
    evidence.add_data(DATA)
    evidence.add_question(question)
    for number, name in enumerate(names.split(), 1):
        evidence.add_result(f"r{number}", RESULTS[name])
    for name, (value, format, expression) in values.items():
        evidence.add_value(name, Decimal(value), format, expression)
    gate = Gate(evidence, "en")
    gate.feed(text)
    gate.close()
    return None if gate.problems else gate.text


@pytest.mark.parametrize(
    ("names", "text"),
    [
        ("week month", "Revenue was 9,548.67 last week and 41,200 last month."),
        ("week month", "Revenue went from 41,200 last month to 9,548.67 last week."),
        ("week month", "Last week's revenue was 9,548.67, against 41,200 for last month."),
        ("week month", "上周收入为9,548.67，上个月为41,200。"),
        ("week", "上周一共收入9,548.67。"),
        ("from_sunday", "Revenue last week was 9,548.67."),
        ("tokyo", "Revenue yesterday was 700."),
        ("days", "Revenue was 160 yesterday, up from 150 the day before yesterday."),
        ("days", "Revenue so far this week is 310."),
        ("so_far", "Revenue is 500 this week, up 25% from 400 last week."),
        ("so_far", "Revenue rose from last week to this week."),
        ("march", "Revenue was up 25% on last month."),
        ("march", "收入较上月增长25%。"),
        ("week", "Paid revenue was 9,548.67."),
        ("week", "Revenue from orders was 9,548.67."),
        ("week", "I can look at Android, ARPU or yesterday next."),
        ("ios", "iOS revenue last week was 5,796."),
        ("not_ios", "Excluding iOS, revenue was 3,752."),
        ("why", " ".join(FINDINGS)),
        ("why", "Revenue fell 20% yesterday. On iOS in the United States it fell 45%. That is 90% of the change."),
        ("why", "Organic lost 610 and TikTok lost 390."),
    ],
)
def test_a_number_in_its_own_setting_passes(names, text):
    assert check(names, text) == text


@pytest.mark.parametrize(
    ("names", "text"),
    [
        ("week month", "Revenue was {r2.1.revenue} last week and {r1.1.revenue} last month."),
        ("week month", "Revenue was 41,200 last week and 9,548.67 last month."),
        ("week month", "上周收入为{r2.1.revenue}，上个月为{r1.1.revenue}。"),
        ("week", "Revenue yesterday was 9,548.67."),
        ("week", "Revenue this week was {r1.1.revenue}."),
        ("week", "Revenue so far this week is {r1.1.revenue}."),
        ("week", "Last month's revenue was {r1.1.revenue}."),
        ("week", "昨天的收入是{r1.1.revenue}。"),
        ("week", "Revenue fell yesterday."),
        ("tokyo", "Revenue today was 700."),
        ("days", "Revenue yesterday was 150."),
        ("days", "Revenue last week was 600."),
        ("days", "Revenue this month is 910."),
        ("so_far", "Revenue was 500 last week."),
        ("so_far", "Revenue is up {r1.1.revenue_change} on last month."),
        ("week", "Android revenue was {r1.1.revenue}."),
        ("week", "iOS revenue was 9,548.67."),
        ("week", "Android revenue fell."),
        ("week", "Revenue in Japan was {r1.1.revenue}."),
        ("week", "ARPU was {r1.1.revenue}."),
        ("week", "Orders were {r1.1.revenue}."),
        ("week", "Revenue per user was 9,548.67."),
        ("ios", "Android revenue was {r1.1.revenue}."),
        ("ios", "Total revenue across all platforms was {r1.1.revenue}."),
        ("ios", "所有平台的收入是5,796。"),
        ("not_ios", "iOS revenue was {r1.1.revenue}."),
        ("why", "Android revenue fell 45%."),
        ("why", "Revenue fell 45%."),
        ("why", "iOS revenue fell 20%."),
        ("why", "Revenue rose 20%."),
        ("why", "Revenue went from 4,000 to 5,000."),
        ("why", "TikTok lost 610 and Organic lost 390."),
        ("why", "Revenue fell 3.3%."),
        ("why", "Revenue fell 20% last month."),
        ("why", "ARPU fell 20%."),
    ],
)
def test_a_number_in_another_setting_is_refused(names, text):
    assert check(names, text, "What about revenue in Japan?") is None


@pytest.mark.parametrize(
    ("names", "text", "written"),
    [
        ("week", "Revenue was {r1.1.revenue}.", "Revenue was 9,548.67."),
        ("week month", "Revenue was {r2.1.revenue}.", "Revenue was 41,200.00 (2024-06-01 to 2024-06-30)."),
        ("week month", "Revenue last month was {r2.1.revenue}.", "Revenue last month was 41,200.00."),
        ("ios", "Total revenue was {r1.1.revenue}.", "Total revenue was 5,796.00 (platform is iOS)."),
        ("not_ios", "Revenue was 3,752 last week.", "Revenue was 3,752 last week (platform is not iOS)."),
    ],
)
def test_code_writes_the_period_and_the_filter_that_are_left_out(names, text, written):
    assert check(names, text) == written


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("Yes, revenue last week was 50,000.", False),
        ("Yes, it was 50,000.", False),
        ("You are right, your revenue was 50,000.", False),
        ("是的，上周收入是50,000。", False),
        ("Revenue last week was {c1}.", False),
        ("Let me check whether it was 50,000.", True),
        ("You mentioned 50,000.", True),
        ("At 50,000, revenue would be on plan.", True),
    ],
)
def test_a_users_number_is_not_a_metrics_value(text, passes):
    written = check("", text, "do you think revenue last week was 50,000?", c1=("50000", "number", "50000 * 1"))
    assert (written is not None) == passes


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("iOS's share of revenue was {c1}.", "iOS's share of revenue was 60.7%."),
        ("The share was {c2}.", "The share was 60.7 (iOS)."),
        ("Android's share of revenue was 60.7%.", None),
        ("Android's share of revenue was {c1}.", None),
        ("Android's share was {c2}.", None),
        ("iOS's share of revenue yesterday was {c1}.", None),
        ("iOS's ARPU was {c1}.", None),
    ],
)
def test_a_calculated_value_keeps_the_labels_of_its_cells(text, written):
    share = ("0.607", "percent", "{r1.1.revenue} / (r1.1.revenue + r1.2.revenue)")
    assert check("platforms", text, c1=share, c2=("60.7", "number", "c1 * 100")) == written


def test_the_table_of_an_analysis_is_one_metric_in_two_periods(monkeypatch):
    result = revenue([["platform = iOS", 2000, 1100, -900]], WEEK, ("2024-07-01", "2024-07-07"), by="platform")
    columns = ["segment", "baseline", "current", "contribution"]
    findings = RESULTS["why"].findings[:1]
    monkeypatch.setitem(RESULTS, "why", result.model_copy(update={"columns": columns, "findings": findings}))

    assert check("why", "iOS revenue last week was {r1.1.current}.") == "iOS revenue last week was 1,100.00."
    assert check("why", "iOS revenue last week was {r1.1.baseline}.") is None
