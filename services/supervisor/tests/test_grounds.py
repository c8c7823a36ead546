"""A model cannot make a number its own source. The model is scripted, so this is plumbing."""

import pytest

from leadline.analysis.prose.evidence import Evidence
from leadline.contracts.errors import InvalidInput
from leadline.supervisor.grounds import with_values
from support.model import Reply, calls, says

OPEN = "tell me about how things are going"


def test_a_calculation_needs_a_cell_or_a_given_number():
    evidence = Evidence()
    evidence.add_question("what is 17% of 250?")

    assert with_values("0.17 * 250", evidence) == "0.17 * 250"
    with pytest.raises(InvalidInput, match="no cell"):
        with_values("7*10000+3*1000+4*100+12", evidence)


async def test_a_turn_holds_the_model_to_the_projects_names_and_clock(admin, demo, demo_now, model):
    week = {"metrics": ["revenue"], "period": "last week"}
    ios = week | {"filters": [{"field": "platform", "values": ["iOS"]}]}
    wrong = ["Android revenue was {r1.1.revenue}.", "ARPU was {r1.1.revenue}.", "Revenue yesterday was {r1.1.revenue}."]
    wrong += ["安卓的收入是{r1.1.revenue}。", "Revenue 9 days ago was {r1.1.revenue}."]
    model.will(
        Reply(calls=[("query_data", {"query": ios}), ("query_data", {"sql": "SELECT 73412.5 AS revenue"})]),
        says(" ".join(wrong)),
        says("Revenue last week was {r1.1.revenue}."),
    )

    turn = await admin.chat(demo, OPEN, now=demo_now.isoformat())

    [result] = turn["results"]
    assert all(sentence in model.requests[2]["messages"][-1]["content"] for sentence in wrong)
    assert turn["answer"].startswith("Revenue last week was")
    assert turn["answer"].endswith(f"({result['understood']['filters'][0]}).")


async def test_a_share_stays_with_its_row(admin, demo, demo_now, model):
    model.will(
        calls("query_data", query={"metrics": ["revenue"], "dimensions": ["platform"], "period": "this week"}),
        calls("calculate", expression="r1.1.revenue / r1.total.revenue", format="percent"),
        says("{r1.2.platform} has a share of {c1}."),
        says("This week {r1.1.platform} has a share of {c1}."),
    )

    turn = await admin.chat(demo, OPEN, now=demo_now.isoformat())

    assert turn["answer"].startswith(f"This week {turn['results'][0]['rows'][0][0]} has a share of")


async def test_a_label_may_go_by_the_projects_other_names_for_it(admin, demo, demo_now, model):
    android = {"metrics": ["revenue"], "filters": [{"field": "platform", "values": ["Android"]}]}
    model.will(calls("query_data", query=android, final=False), says("安卓的收入是{r1.1.revenue}。"))

    turn = await admin.chat(demo, "你怎么看最近的情况", now=demo_now.isoformat())

    assert (turn["answer"].startswith("安卓的收入是"), "Android" in turn["answer"]) == (True, False)
