import json
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from leadline.analysis.prose.briefs import MAX_TOKENS, brief, tokens_in
from leadline.analysis.prose.evidence import Evidence, Unsupported
from leadline.analysis.prose.gate import Gate
from leadline.analysis.prose.references import REFERENCE
from leadline.analysis.prose.sentences import Sentences
from leadline.analysis.summary import summarise
from leadline.contracts.results import QueryResult

HERE = Path(__file__).parent
NOW = datetime(2024, 7, 1, tzinfo=UTC)
RESULTS = yaml.safe_load((HERE / "test_prose_results.yaml").read_bytes())


def column(name, label, kind, *more):
    is_metric = kind not in ("time", "dimension")
    return {
        "label": label,
        "role": "metric" if is_metric else kind,
        "format": kind if is_metric else "plain",
        "grain": more[0] if kind == "time" else None,
        "adds_up": "adds" in more,
        "carries_over": "carries" in more,
        "is_change": "change" in more,
        "in_points": kind == "percent" and name.endswith(" change"),
        "unit": next((word for word in more if word.isupper()), None),
    }


def result(name, **changes):
    spec = RESULTS[name] | changes
    periods = [{"start": start, "end": end} for start, end in spec.get("periods", [])]
    return QueryResult(
        columns=[each[0] for each in spec["columns"]],
        column_info=[column(*each) for each in spec["columns"]],
        rows=spec["rows"],
        row_count=len(spec["rows"]),
        total_rows=spec.get("total_rows", len(spec["rows"])),
        truncated="total_rows" in spec,
        query=spec.get("query"),
        sql=spec.get("sql", ""),
        as_of=NOW,
        data_through=spec.get("data_through"),
        language=spec.get("language", "en"),
        understood={
            "text": spec.get("understood", name),
            "period": periods[0] if periods else None,
            "compared_with": periods[1:],
            "time_zone": "UTC",
        },
        notes=spec.get("notes", []),
        totals=spec.get("totals", []),
    )


def evidence_of(*names, **changes):
    evidence = Evidence(NOW)
    for number, name in enumerate(names, 1):
        evidence.add_result(f"r{number}", result(name, **changes))
        evidence.add_question(RESULTS[name].get("question", ""))
        for text in RESULTS[name].get("texts", []):
            evidence.add_text(text)
    return evidence


def through(evidence, *chunks, language="en"):
    gate = Gate(evidence, language)
    assert "".join(map(gate.feed, chunks)) + gate.close() == gate.text
    return gate


def corpus(*files):
    for file in files:
        for names, kinds in yaml.safe_load((HERE / f"test_prose_{file}.yaml").read_bytes()).items():
            for kind, line in ((kind, line) for kind, lines in kinds.items() for line in lines.splitlines()):
                text = json.loads(line) if line.startswith('"') else line
                yield names, kind, text


@pytest.mark.parametrize(("names", "kind", "text"), list(corpus("sentences", "fresh", "subjects")))
def test_true_sentences_pass_unchanged_and_false_ones_do_not(names, kind, text):
    gate = through(evidence_of(*names.split()), text)
    if kind == "sound":
        assert (gate.problems, gate.text) == ([], text)
    else:
        assert gate.problems


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        ("platforms", "Android revenue was {r1.2.revenue}.", "Android revenue was 42,240.00 USD."),
        ("platforms", "Android revenue was ${r1.2.revenue} dollars.", "Android revenue was 42,240.00 USD."),
        ("platforms", "It was {r1.2.revenue}.", "It was 42,240.00 USD (Android, revenue)."),
        ("platforms", "Android revenue fell {r1.2.revenue_change_rate}%.", "Android revenue fell 12%."),
        ("platforms", "Revenue fell {r1.2.revenue_change_rate}.", "Revenue fell 12% (Android)."),
        (
            "platforms",
            "Android revenue was {r1.2.revenue}, {r1.2.revenue_change_rate} from February.",
            "Android revenue was 42,240.00 USD, down 12% from February.",
        ),
        ("platforms", "Web had 460 orders worth {r1.3.revenue}.", "Web had 460 orders worth 18,400.00 USD (revenue)."),
        ("platforms", "Web orders: a change of {r1.3.orders_change}.", "Web orders: a change of -20."),
        ("platforms", "Android's revenue growth was {r1.2.revenue_change_rate}.", "Android's revenue growth was -12%."),
        (
            "platforms",
            "Web had {r1.3.orders} orders, down from {r1.3.orders_in_period_2}.",
            "Web had 460 orders, down from 480.",
        ),
        (
            "platforms",
            "Web had {r1.3.orders_in_period_2} orders.",
            "Web had 480 (number of orders (2024-02-01 to 2024-02-29)) orders.",
        ),
        (
            "platforms",
            "{r1.1.platform} leads with {r1.1.revenue} in revenue.",
            "iOS leads with 61,250.50 USD in revenue.",
        ),
        ("platforms", "Total revenue was {r1.total.revenue}.", "Total revenue was 121,890.50 USD."),
        ("platforms", "Revenue was {{ R1.1.Revenue }} on iOS.", "Revenue was 61,250.50 USD on iOS."),
        ("daily", "Revenue peaked at {r1.6.revenue} on {r1.6.day}.", "Revenue peaked at 5,230.00 on 2024-03-09."),
        ("daily", "Revenue peaked at {r1.6.revenue}.", "Revenue peaked at 5,230.00 (2024-03-09)."),
        (
            "daily",
            "Revenue rose from {r1.1.revenue} to {r1.7.revenue}.",
            "Revenue rose from 3,100.00 (2024-03-04) to 4,650.00 (2024-03-10).",
        ),
        ("single", "Conversion is {r1.conversion_change}.", "Conversion is up 2 percentage points."),
        ("single", "Revenue was ${r1.revenue}.", "Revenue was 4,321.50."),
        (
            "retention",
            "Search Ads day-7 retention is {r1.4.retention_7}.",
            "Search Ads day-7 retention is not available.",
        ),
        ("cut", "There are {r1.rows} orders.", "There are 2,500 orders."),
        ("projects", "Together they made {r1.total1.revenue} in revenue.", "Together they made 10,000.00 in revenue."),
        ("written", "Churn was {r1.3.churn_pct}% in March.", "Churn was 5.1% in March."),
        ("渠道", "天猫销售额为{r1.2.销售额}元，{r1.2.销售额_change_rate}。", "天猫销售额为864,000.00 CNY，下降 20%。"),
        ("渠道", "销售额下降了{r1.2.销售额_change_rate}。", "销售额下降了20%（天猫）。"),
        ("platforms", 'Use {"a": true} or {name}.', 'Use {"a": true} or {name}.'),
    ],
)
def test_code_writes_the_value_its_direction_and_whatever_is_left_unnamed(name, text, written):
    gate = through(evidence_of(name), text, language=RESULTS[name].get("language", "en"))
    assert (gate.problems, gate.text) == ([], written)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("platforms", "iOS revenue changed by {r1.2.revenue_change_rate}.", "for Android, which is not the row"),
        ("platforms", "Android revenue rose {r1.2.revenue_change_rate}.", "is a fall, and the sentence says 'rose'"),
        ("platforms", "Android revenue fell by {r1.2.revenue}.", "worded as a change"),
        ("platforms", "Android revenue fell to {r1.2.revenue_change}.", "worded as a level"),
        ("platforms", "Android had {r1.2.revenue} orders.", "not the metric"),
        ("platforms", "In March Android revenue was {r1.2.revenue_in_period_2}.", "not the period"),
        ("platforms", "Android revenue was {r1.total.revenue}.", "not the row"),
        ("platforms", "Total revenue was {r1.1.revenue}.", "not a total"),
        ("platforms", "Android revenue was {r1.2.revenue} million.", "Leave out 'million'"),
        ("platforms", "Android revenue was {r1.2.revenue} euros.", "Leave out 'euros'"),
        ("platforms", "{r1.2.platform} had the highest revenue.", "do not show 'highest'"),
        ("platforms", "The highest revenue was {r1.2.revenue}.", "do not show 'highest'"),
        ("platforms", "Android revenue was 42,420.", "Cite it, as in {r1.2.revenue}"),
        ("platforms", "It was {r1.9.revenue}.", "has no row 9"),
        ("platforms", "It was {r1.1.profit}.", "It has: platform, revenue,"),
        ("platforms", "It was {r7.1.revenue}.", "You can cite r1"),
        ("platforms", "It was {r1.revenue}.", "needs a row number"),
        ("platforms", "It was r1.1.revenue.", "in braces"),
        ("platforms", "It was {r1.1.rev", "in braces"),
        ("daily", "Revenue fell from {r1.1.revenue} to {r1.7.revenue}.", "do not show 'fell'"),
        ("daily", "There were {r1.total.active_users} users.", "cannot be added up"),
        ("top", "There are {r1.rows} customers.", "cut by a limit"),
        ("top", "Revenue was {r1.total.revenue}.", "only some of the rows"),
        ("渠道", "抖音销售额增长{r1.2.销售额_change_rate}。", "not the row"),
    ],
)
def test_a_citation_that_the_sentence_misnames_is_refused_with_the_reason(name, text, reason):
    gate = through(evidence_of(name), text)
    assert gate.text == ""
    assert reason in gate.problems[0]


def test_nothing_is_sent_of_an_open_sentence_or_after_a_problem():
    gate = Gate(evidence_of("platforms"), "en")
    assert gate.feed("iOS revenue was 61,") == ""
    assert gate.feed("250.50. Web had 9 ") == "iOS revenue was 61,250.50. "
    assert gate.feed("orders. That is all. Android rose 3%.") + gate.close() == ""
    assert len(gate.problems) == 2


def test_a_cell_is_data_and_never_a_citation():
    evidence = evidence_of("projects", rows=[["{r1.2.revenue} {value}\n# \ufffc", 1, 2], ["Racer", 3, 4]])
    assert through(evidence, "See {r1.1.project}.").text == "See {r1.2.revenue} {value} # \ufffc."
    assert through(evidence, "Revenue is {r1.1.revenue}.").text == "Revenue is 1.00 ({r1.2.revenue} {value} # \ufffc)."


@pytest.mark.parametrize(
    "changes",
    [
        {"columns": [[*column, "carries"] for column in RESULTS["projects"]["columns"]]},
        {"query": {"metrics": ["revenue"], "having": [{"field": "revenue", "op": "gt", "values": [1]}]}},
        {"columns": [["currency", "currency", "dimension"], *RESULTS["projects"]["columns"][1:]]},
    ],
    ids=["running totals", "filtered by value", "several currencies"],
)
def test_rows_that_have_no_sum_are_given_none(changes):
    assert "totals" not in brief("r1", result("projects", totals=[], **changes))
    assert through(evidence_of("projects", totals=[], **changes), "Total revenue was 10,000.").problems


def test_a_quotient_of_two_metrics_is_neither_of_them():
    evidence = evidence_of("platforms")
    evidence.add_value("c1", Decimal("40.033"), "money", "r1.1.revenue/r1.1.orders")

    assert through(evidence, "iOS revenue per order was {c1}.").text == (
        "iOS revenue per order was 40.03 (= iOS revenue 61,250.50 ÷ iOS number of orders 1,530)."
    )
    assert all(through(evidence, text).problems for text in ("iOS revenue was {c1}.", "Web's basket was {c1}."))


def test_a_calculated_value_and_a_tools_reply_may_be_cited_or_rounded():
    evidence = evidence_of("platforms")
    evidence.add_value("c1", Decimal("-0.0734"), format="percent")
    evidence.add_text(json.dumps({"cause": "Brazil", "values": [120, 340], "delta": -1234.56, "explains": 0.8123}))
    text = "The margin fell {c1}, or about 7%. Brazil explains 81% of it, with a fall of 1,235 over 340 visits."
    assert through(evidence, text).text == text.replace("{c1}", "7.34%")
    for wrong in ("The margin rose {c1}.", "The margin rose 7.3%.", "Brazil rose by 1,235.", "It explains 18%."):
        assert through(evidence, wrong).problems


@pytest.mark.parametrize("name", RESULTS)
def test_the_computed_summary_passes(name):
    assert through(evidence_of(name), summarise(result(name))).problems == []


def test_a_row_without_a_label_and_a_tie_can_be_named():
    evidence = evidence_of("projects", rows=[[None, 5, 1], ["Racer", 5, 2], ["Puzzle", 3, 2]], totals=[])
    assert not through(evidence, "Revenue is highest for (none) and Racer, at 5.").problems
    assert through(evidence, "Revenue is highest for Puzzle and Racer, at 5.").problems


@pytest.mark.parametrize("text", ["word " * 500, "iOS rose 25%, " * 30])
def test_an_endless_sentence_is_refused(text):
    assert "Write shorter ones" in through(evidence_of("platforms"), text).problems[0]


def test_sql_may_be_quoted_as_it_ran():
    evidence = evidence_of("written", sql="SELECT a / 86400\nFROM t WHERE b > 250")
    assert not through(evidence, "It keeps `b > 250`:\n```sql\nSELECT a / 86400\nFROM t WHERE b > 250\n```").problems
    assert through(evidence, "It keeps `b > 300`.").problems


def test_a_users_limit_is_not_a_total():
    evidence = evidence_of("top")
    evidence.add_text("Show me 5 customers")
    assert through(evidence, "There are 5 customers.").problems
    assert not through(evidence, "These 5 customers lead.").problems


def test_operands_come_from_the_evidence():
    evidence = evidence_of("platforms")
    evidence.add_text("What if it grows 17%?")
    assert REFERENCE.findall("(r1.2.revenue-c1)/r1.total.orders*1.5") == [
        "r1.2.revenue",
        "c1",
        "r1.total.orders",
    ]
    assert evidence.value_of("r1.total.orders") == 4102
    assert all(evidence.supports(Decimal(n)) for n in ("42240", "0.17", "17", "100", "9.29", "5760", "31"))
    assert not any(evidence.supports(Decimal(n)) for n in ("42241", "18", "NaN"))
    with pytest.raises(Unsupported, match="holds no number"):
        evidence.value_of("r1.1.platform")


def cut_up(*chunks):
    sentences = Sentences()
    return [sentence for chunk in chunks for sentence in sentences.feed(chunk)] + sentences.close()


@pytest.mark.parametrize(
    "sentences",
    [
        ["It was 1,234.5. ", "Acme Inc. Led, e.g. Web vs. iOS. ", 'Was it "high?" ', "No. ", "It is No. 1."],
        ["Top:\n", "1. Web rose. ", "So did iOS.\n", "| A. B | 1.5 |\n", "\n", "**Done.** ", "Yes"],
        ["收入上升。", "真的吗？！", "他说“是。”", "{r1.1.a. B}。"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert cut_up("".join(sentences)) == cut_up(*"".join(sentences)) == sentences


WORDS = """. , ? 。 ！ " ( ) { } | * - 1 25 1,530 0.5 % 万 三 成 倍 $ e.g. No of to from by than and
vs top 3 total each half
iOS Android Web revenue orders rose fell higher highest second March 9 average respectively rest 天猫 比 下降 最高 3月
{r1.2.revenue} {r1.1.revenue_change} {r1.1.platform} {r2.2.day} {r2.3.revenue} {r1.total.orders} https://a.b/ days"""
PIECES = [*WORDS.split(), " ", "\n"]
SOME = evidence_of("platforms", "daily", "top", "cut", "written", "渠道")


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(["", " "]), st.lists(st.integers(0, 120)))
def test_the_outcome_is_the_same_however_the_stream_is_cut(pieces, space, cuts):
    text, cuts = space.join(pieces), sorted(cuts)
    chunks = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    assert "".join(cut_up(text)) == text
    assert cut_up(*chunks) == cut_up(text)
    whole, streamed = through(SOME, text), through(SOME, *chunks)
    assert (streamed.text, streamed.problems) == (whole.text, whole.problems)


def large(**changes):
    return {"rows": [[f"Shop {n}", n * 7919 % 1009, n] for n in range(1, 1001)], "totals": [], **changes}


def test_in_a_large_result_a_number_must_be_the_named_rows():
    evidence = evidence_of("projects", **large())
    assert not through(evidence, "Shop 2 had revenue of 703.").problems
    for wrong in ("Shop 3 had revenue of 703.", "Revenue was 703.", "Shop 2 had revenue of 2.", "Shop 2000 made 703."):
        assert through(evidence, wrong).problems


def test_the_brief_of_a_large_result_says_that_it_is_a_part_and_shows_its_extremes():
    shown = brief("r4", result("projects", **large()))
    assert shown["part"].startswith(f"You see only {len(shown['rows'])} of the 1000 rows")
    assert shown["rows"][str(shown["extreme_rows"]["highest revenue"])][1] == "1,008.00"
    assert {"1", "1000"} <= set(shown["rows"])
    assert list(shown["totals"]["total"]) == ["revenue"]
    assert (shown["row_count"], shown["cite"]) == (1000, "{r4.1.revenue}")


def test_the_brief_of_a_cut_list_gives_no_total_and_no_extremes():
    truncated, limited = brief("r1", result("projects", **large(total_rows=2500))), brief("r1", result("top"))
    assert truncated["row_count"] == 2500
    assert "only the first 1000 of 2500" in truncated["part"]
    assert not {"totals", "extreme_rows"} & set(truncated)
    assert not {"totals", "row_count"} & set(limited)
    assert "not how many there are" in limited["part"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.integers(0, 60), st.integers(1, 60), st.integers(1, 3000), st.sampled_from(["a", "销", '"', "😀", "1,", "\x01"])
)
def test_a_brief_is_small_whatever_the_result(rows, width, length, letter):
    text = letter * length
    columns = [[f"{text}{n}", text, "dimension" if n < width / 2 else "number", "adds"] for n in range(width)]
    cells = [text if kind == "dimension" else 1.23e200 for _, _, kind, _ in columns]
    changes = {"columns": columns, "rows": [cells] * rows, "notes": [text] * 30, "understood": text, "totals": []}
    assert tokens_in(brief("r1", result("projects", **changes))) <= MAX_TOKENS


def test_a_length_of_time_needs_a_result_or_a_question_that_has_it():
    asked = Evidence()
    asked.add_text("How did we do in the past 37 days?")

    assert through(Evidence(), "Revenue fell over the past 10 years.").problems
    assert through(Evidence(), "Let me look at the past 37 days.").problems
    assert not through(asked, "Let me look at the past 37 days.").problems
