import pytest

from leadline.analyst.questions import read_why


@pytest.mark.parametrize(
    ("question", "reading", "direction"),
    [
        ("Why did revenue drop yesterday?", "revenue yesterday", "fell"),
        ("why is DAU so low today", "DAU today", "fell"),
        ("what caused the sharp increase in orders last week?", "orders last week", "rose"),
        ("why did revenue fall by 20% in March?", "revenue March", "fell"),
        ("why was revenue higher in April than in March", "revenue April vs March", "rose"),
        ("why did sales change from March to April", "sales April vs March", "moved"),
        ("revenue went down yesterday, why?", "revenue yesterday", "fell"),
        ("why did the drop rate go up last month", "the drop rate last month", "rose"),
        ("what happened to revenue on 3 May", "revenue on 3 May", None),
        ("why did revenue from web drop from May to June", "revenue from web June vs May", "fell"),
        ("why are there fewer orders of more than 50 today", "orders of more than 50 today", "fell"),
        ("why didn't revenue grow last week", "revenue last week", None),
        ("最近收入为什么一直在跌", "收入", "fell"),
        ("昨天DAU为什么下降", "昨天DAU", "fell"),
        ("为什么上周收入涨了这么多？", "上周收入", "rose"),
        ("帮我分析一下昨天付费率下降的原因", "昨天付费率", "fell"),
        ("为什么昨天收入比前天低", "昨天收入对比前天", "fell"),
    ],
)
def test_a_why_question_becomes_one_for_the_parser(question, reading, direction):
    why = read_why(question)

    assert (why.readings[0].replace(" ", ""), why.direction) == (reading.replace(" ", ""), direction)


@pytest.mark.parametrize("question", ["why?", "Why did it drop?", "why is that", "为什么", "为什么下降了？"])
def test_a_bare_why_is_about_the_query_before(question):
    assert read_why(question).readings == []
