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
    other_names={"iOS": ["iPhone", "苹果"], "Android": ["安卓"]},
    metrics=[{"name": name, "label": label} for name, label in METRICS.items()],
    tables=[
        {
            **dict.fromkeys(("name", "label", "sql", "row", "time"), ""),
            **{part: [] for part in ("joins", "metrics")},
            "measures": [{"name": "nights", "label": "nights"}, {"name": "amount", "label": "amount"}],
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
    "week_before": revenue([[8000]], ("2024-07-01", "2024-07-07")),
    "platforms_before": revenue([["Android", 500], ["iOS", 400]], ("2024-07-01", "2024-07-07"), by="platform"),
    "may": revenue([[50000]], ("2024-05-01", "2024-05-31")),
    "april": revenue([[40000]], ("2024-04-01", "2024-04-30")),
    "uneven": revenue(
        [["2024-07-14", 90], ["2024-07-15", 40], ["2024-07-16", 60]], ("2024-07-14", "2024-07-16"), by="day"
    ),
    "why": revenue([], ("2024-07-16", "2024-07-16"), findings=FINDINGS),
}


def check(names, text, question="How is it going?", texts=(), **values):
    evidence = Evidence(NOW)
    evidence.add_data(DATA)
    evidence.add_question(question)
    for each in texts:
        evidence.add_text(each)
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
        ("platforms", "安卓的收入是393，苹果的收入是607。"),
        ("platforms", "iPhone made 607."),
        ("ios", "上周苹果收入为5,796。"),
        ("week", "The game's weekly revenue was 9,548.67 in the period."),
        ("days", "Revenue was 140 three days ago."),
        ("days", "3天前收入为140。"),
        ("days", "Revenue over the past week was 910."),
        ("month", "Revenue a month ago was 41,200."),
        ("march", "Revenue was 500, up from 400 a month ago."),
        ("march", "Revenue rose 25% month over month."),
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
        ("platforms", "安卓的收入是607。"),
        ("platforms", "安卓的收入是{r1.1.revenue}。"),
        ("platforms", "iOS revenue was 607 and iPhone revenue was 393."),
        ("ios", "上周安卓收入为{r1.1.revenue}。"),
        ("week", "上周鸿蒙的收入是{r1.1.revenue}。"),
        ("week", "Tablet revenue was {r1.1.revenue}."),
        ("week", "Revenue was 9,548.67 on tablets."),
        ("week", "Tablets made 9,548.67."),
        ("days", "Revenue was 160 three days ago."),
        ("days", "3天前收入为{r1.7.revenue}。"),
        ("days", "Revenue was 160 three hours ago."),
        ("days", "Revenue peaked 3 days ago."),
        ("days", "The drop began 3 weeks ago."),
        ("week", "Revenue 3 days ago was {r1.1.revenue}."),
        ("week", "Revenue two weeks ago was 9,548.67."),
        ("week", "Revenue last night was 9,548.67."),
        ("week_before", "Revenue in the last 7 days was 8,000."),
        ("march", "Revenue was 500, up from 400 a year ago."),
        ("march", "Revenue rose year over year."),
        ("march", "收入同比增长25%。"),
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
        ("iOS's share was {c2}%.", "iOS's share was 60.7%."),
        ("The share was {c2}.", None),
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


@pytest.mark.parametrize(
    ("names", "value", "expression", "text", "written"),
    [
        ("week", "66852.69", "r1.1.revenue * 7 + 12", "Revenue was {c1}.", None),
        ("week", "66852.69", "r1.1.revenue * 7 + 12", "Revenue was 66,852.69.", None),
        ("week", "66852.69", "r1.1.revenue * 7 + 12", "You made {c1} last week.", None),
        ("week", "2387.17", "r1.1.revenue / 4", "Average daily revenue was {c1}.", None),
        ("week", "1364.1", "r1.1.revenue / 7", "Average daily revenue was {c1}.", "Average daily revenue was 1,364.1."),
        ("platforms", "238551", "r1.1.revenue * r1.2.revenue", "Total revenue was {c1}.", None),
        ("platforms", "1000", "r1.1.revenue + r1.2.revenue", "iOS revenue was {c1}.", None),
        ("platforms", "1.5445", "r1.1.revenue / r1.2.revenue", "iOS's share was {c1}.", None),
        ("platforms", "214", "r1.1.revenue - r1.2.revenue", "iOS revenue rose by {c1}.", None),
        ("platforms", "214", "r1.1.revenue - r1.2.revenue", "iOS is {c1} above Android.", "iOS is 214 above Android."),
        ("week week_before", "1548.67", "r1.revenue - r2.revenue", "Revenue fell by {c1}.", None),
        ("week week_before", "1548.67", "r1.revenue - r2.revenue", "Revenue was {c1}.", None),
        ("week week_before", "1.1936", "r1.revenue / r2.revenue", "Revenue rose {c1}.", None),
        ("week ios", "3752.67", "r1.revenue - r2.revenue", "Revenue rose by {c1}.", None),
        ("week", "66840.69", "7 * r1.revenue", "Revenue was {c1}, and I will check more.", None),
        ("week ios", "15344.67", "r1.revenue + r2.revenue", "Total revenue was {c1}.", None),
        (
            "week week_before",
            "1548.67",
            "r1.revenue - r2.revenue",
            "Revenue rose by {c1}.",
            "Revenue rose by 1,548.67 (= revenue 9,548.67 - revenue 8,000.00).",
        ),
        (
            "ios",
            "301392",
            "r1.revenue * 52",
            "At that rate, a year's revenue would be {c1}.",
            "At that rate, a year's revenue would be 301,392 (= iOS revenue 5,796.00 × 52).",
        ),
        ("week_before", "2000", "r1.revenue / 4", "That makes 2,000.", "That makes 2,000 (= revenue 8,000.00 ÷ 4)."),
    ],
)
def test_a_calculation_is_what_the_sentence_says_or_shows_its_working(names, value, expression, text, written):
    assert check(names, text, c1=(value, "number", expression)) == written


POLICY = """# Returns
Refunds are accepted within 45 days in Japan, and within 30 days in Peru. Shipping takes 5 days.
The revenue target for last week was 80,000 USD. Android crashes fell 17%.
| Plan | Price |
| Gold | 99 |
退款期限为60天，发货需要8天。
"""


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("According to the document, refunds are accepted within 45 days.", True),
        ("In Peru, a refund is accepted within 30 days.", True),
        ("Shipping takes 5 days.", True),
        ("Last week's revenue target was 80,000 USD.", True),
        ("Revenue was below the target of 80,000.", True),
        ("The price of Gold is 99.", True),
        ("根据文档，退款期限是60天。", True),
        ("Shipping takes 45 days.", False),
        ("Repairs take 45 days.", False),
        ("It takes 45 days.", False),
        ("Refunds are accepted within 45 days in Peru.", False),
        ("Refunds are accepted within 45 weeks.", False),
        ("According to the document, revenue last week was 80,000 USD.", False),
        ("The cost target was 80,000 USD.", False),
        ("iOS crashes fell 17%.", False),
        ("Crashes fell 17%.", False),
        ("Android crashes rose 17%.", False),
        ("The price of Silver is 99.", False),
        ("发货需要60天。", False),
    ],
)
def test_a_documents_number_stays_with_its_subject(text, passes):
    assert (check("", text, texts=[POLICY]) == text) == passes


def test_a_tools_number_is_not_that_of_a_metric_that_it_does_not_name():
    reply = '{"title": "launch 73412", "entries": 14}'

    assert check("week", "Revenue was 73,412.", texts=[reply]) is None
    assert check("week", "The calendar has 14 entries.", texts=[reply])


@pytest.mark.parametrize(
    ("names", "true", "false"),
    [
        ("platforms platforms_before", "Android revenue fell last week.", "Android revenue rose last week."),
        ("platforms_before platforms", "iOS revenue rose to {r2.1.revenue}.", "iOS revenue fell to {r2.1.revenue}."),
        ("platforms platforms_before", "安卓收入下降了21.4%。", "安卓收入增长了21.4%。"),
        ("week week_before", "Revenue was higher than the week before.", "Revenue was lower than the week before."),
        ("week week_before", "Revenue rose 19.4% week over week.", "Revenue rose 19.4% year over year."),
        ("month may april", "Revenue fell in June.", "Revenue fell in May."),
        ("month may april", "June's revenue was up 3% from April.", "June's revenue was up 3% from May."),
        ("month may april", "Revenue was higher in May than in June.", "Revenue was higher in April than in June."),
        ("month may", "Revenue fell from May.", "Revenue rose from May."),
        ("month may april", "Revenue rose to 50,000 in May.", "Revenue rose to 41,200 in June."),
        ("uneven", "Revenue fell to 60 by July 16.", "Revenue fell to 60 on July 16."),
        ("uneven", "Revenue rose to 60 on July 16.", "Revenue rose to 40 on July 15."),
        ("week week_before ios", "Revenue rose by 1,548.67.", "iOS revenue fell by 2,204."),
        ("week month", "Revenue was 9,548.67 last week.", "Revenue fell 76.8% last week."),
        ("week", "Revenue came to 9,548.67.", "Revenue rose to 9,548.67."),
        ("platforms", "Did Android revenue fall last week?", "Android revenue fell last week."),
        ("platforms", "iOS made over 50% of last week's revenue.", "Android made over 50% of last week's revenue."),
        ("uneven", "Revenue peaked at 90 on July 14.", "Revenue peaked at 60 on July 16."),
        ("uneven", "Revenue hit its low of 40 on July 15.", "Revenue hit its low of 60 on July 16."),
        ("days", "Revenue rose every day, from 100 to 160.", "Revenue fell every day, from 160 to 100."),
        ("uneven", "Revenue fell from 90 to 60.", "Revenue fell every day from 90 to 60."),
        ("week", "Daily revenue was 1,364.10.", "Daily revenue was 9,548.67."),
        ("platforms", "Revenue per platform was 607 for iOS.", "Revenue per customer was 607 for iOS."),
        ("platforms", "The iOS amount was 607.", "iOS sold 607 nights."),
        ("platforms", "iOS的销售额为607。", "iOS的销量为607。"),
        ("platforms", "iOS的订单收入为607。", "iOS的用户数为607。"),
        (
            "march",
            "Revenue was {r1.1.revenue}, {r1.1.revenue_change} from the previous month.",
            "Revenue was previously {r1.1.revenue_change}.",
        ),
    ],
)
def test_a_move_a_share_a_peak_and_a_measure_are_held_to_the_rows(names, true, false):
    assert (bool(check(names, true)), check(names, false)) == (True, None)
