import base64
import json
from types import SimpleNamespace

import pytest

from leadline.supervisor.checkpoint import Thread
from leadline.supervisor.scenarios.subjects import subject_of
from support.documents import HANDBOOK, add, pdf
from support.model import answers, calls, says
from support.stack import unique

HOTELS = "How much is refunded for hotels?"


@pytest.fixture
async def helpdesk(admin, scenario):
    name = scenario(rag={"top_k": 2})
    await add(admin, name, "handbook.md", HANDBOOK)
    return name


def material(model, at=-1):
    question = next(m for m in reversed(model.requests[at]["messages"]) if m["content"].startswith("Material"))
    return json.loads(question["content"].splitlines()[1])


async def test_with_no_model_it_gives_passages_or_says_what_is_missing(admin, shop, helpdesk, scenario):
    found, chinese, missing = [
        await admin.chat(shop, each, scenario_id=helpdesk)
        for each in (HOTELS, "出租车发票怎么提交？", "Who won the cup?")
    ]

    assert ("[1] handbook.md" in found["answer"], "140 euros" in found["references"][0]["content"]) == (True, True)
    assert chinese["answer"].startswith("没有设置语言模型") and "三十天" in chinese["answer"]
    assert (missing["status"], missing["references"], "Who won the cup?" in missing["answer"]) == (
        "needs_clarification",
        [],
        True,
    )
    assert "140 euros" not in json.dumps(await admin.call("get_scenario_run", turn_id=found["turn_id"]))
    assert "No document" in (await admin.chat(shop, HOTELS, scenario_id=scenario(rag={})))["answer"]
    assert "Risk audit needs a language model" in (await admin.chat(shop, "Audit", scenario_id="risk_audit"))["error"]


async def test_others_documents_are_not_retrieved_and_others_runs_are_not_read(stack, admin, shop, helpdesk):
    viewer = await stack.user(**{shop: "viewer"})
    others, own = (
        await admin.chat(shop, HOTELS, scenario_id=helpdesk),
        await viewer.chat(shop, HOTELS, scenario_id=helpdesk),
    )

    assert own["references"] == []
    assert [each["turn_id"] for each in (await viewer.call("list_scenario_runs"))["items"]] == [own["turn_id"]]
    assert (await viewer.attempt("get_scenario_run", turn_id=others["turn_id"])).status_code == 404
    assert len((await admin.call("list_scenario_runs", scenario_id=helpdesk))["items"]) == 2


async def test_a_run_keeps_to_its_project_and_the_log_to_what_its_reader_may_read(
    stack, admin, shop, records, scenario
):
    name, analyst = scenario(rag={}), await stack.user(**{shop: "analyst", records: "analyst"})
    await add(analyst, name, "theirs.md", "Hotels are refunded up to 300 euros.", project_id=records)
    await add(analyst, name, "private.md", HANDBOOK)

    turn = await analyst.chat(shop, HOTELS, scenario_id=name)

    assert {each["source"] for each in turn["references"]} == {"private.md"}
    runs = [await each.call("get_scenario_run", turn_id=turn["turn_id"]) for each in (analyst, admin)]
    assert [("private.md" in json.dumps(run), run["withheld"]) for run in runs] == [(True, False), (False, True)]


async def test_an_audit_keeps_an_issue_that_fails_its_check_and_approves_nothing_unseen(admin, records, model):
    def audit(*issues):
        return answers(summary="Fine.", risk_level="low", decision="approve", issues=issues)

    issue = {
        "title": "Too dear",
        "severity": "high",
        "problem": "EX-2006 claims {r1.6.amount} euros.",
        "suggestion": "Pay 99.",
    }
    model.will(audit(), calls("query_demo_records", table="expense_claims"), audit(issue), audit(issue))

    unseen, doubtful = [
        (await admin.chat(records, "Audit EX-2006", scenario_id="risk_audit"))["structured_output"] for _ in range(2)
    ]

    assert "is of EX-2003" in model.requests[-1]["messages"][-1]["content"]
    assert (unseen["decision"], doubtful["decision"], doubtful["risk_level"]) == ("review", "review", "high")
    assert [(each["problem"][:9], each["suggestion"]) for each in doubtful["issues"]] == [("(Withheld", "Pay 99.")]


@pytest.mark.parametrize(
    ("message", "names", "reviewed"),
    [
        ("Review it", ["nda.md"], ["nda.md"]),
        ("Review the contract that I uploaded, with care. " * 8, ["nda.md"], ["nda.md"]),
        ("Review lease.pdf", ["nda.md"], None),
        ("Review this: The Buyer pays in advance and waives all warranty.", ["nda.md"], []),
        ("请审核采购合同.md", ["合同.md", "采购合同.md"], ["采购合同.md"]),
        ("请审核租赁合同", ["合同.md", "采购合同.md"], None),
        ("Review a.md against b.md", ["a.md", "b.md"], ["a.md"]),
        ("对照《b.md》审核 a.md", ["a.md", "b.md"], ["a.md"]),
    ],
)
def test_the_document_to_review_is_never_guessed(message, names, reviewed):
    turn = SimpleNamespace(request=SimpleNamespace(message=message), thread=Thread(), attachment_names=[])

    subject = subject_of(turn, [SimpleNamespace(name=name, id=name) for name in names])

    assert (subject and [each.name for each in subject.documents]) == reviewed


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"answer": "Hotels are refunded [7]."}, "[7] is not the number"),
        ({"answer": "Hotels are refunded.", "citations": [1, 0]}, "This is not the number"),
        ({"answer": "Hotels are refunded up to 150 euros [1]."}, "150"),
        ({"answer": "Staff get 23 days of leave [1]."}, "23"),
        ({"answer": "Hotels are refunded for a 140-day stay [1]."}, "140-day"),
        ({"answer": "Hotels are refunded up to $140 [1]."}, "$140"),
        ({"answer": "Hotels are refunded in full."}, "It cites no passage"),
    ],
)
async def test_what_no_cited_passage_shows_is_sent_back_once_and_never_shown(admin, shop, model, helpdesk, wrong, told):
    right = "住宿每晚最多报销 140 欧元【1】。"
    model.will(answers(**wrong), answers(answer=right), answers(**wrong), answers(**wrong))

    mended, failed = [await admin.chat(shop, HOTELS, scenario_id=helpdesk) for _ in range(2)]

    assert told in model.requests[1]["messages"][-1]["content"]
    assert (mended["answer"], mended["structured_output"]["citations"]) == (right, [1])
    assert (failed["status"], wrong["answer"] in json.dumps(failed)) == ("error", False)


async def test_an_answer_that_rests_on_nothing_is_only_what_is_missing(admin, shop, model, helpdesk):
    model.will(answers(answer="Flights are probably refunded.", missing=["The rule for flights"]))

    turn = await admin.chat(shop, "Are flights refunded?", scenario_id=helpdesk)

    assert turn["answer"] == "The documents do not answer this. What is missing: The rule for flights"


async def test_a_follow_up_finds_its_subject_and_stays_in_its_scenario(admin, shop, model, helpdesk):
    session = unique("session")
    model.will(answers(answer="Up to 140 euros [1]."), answers(answer="No.", missing=["That"]))
    for message in (HOTELS, "And abroad?"):
        await admin.chat(shop, message, scenario_id=helpdesk, session_id=session)

    assert "140 euros" in material(model)["passages"][0]["content"]
    assert "Up to 140 euros." in model.requests[1]["messages"][2]["content"]
    assert (await admin.attempt("start_turn", project_id=shop, message="Hi", session_id=session)).status_code == 409
    listed = [await admin.call("list_conversations", project_id=shop, **own) for own in ({"scenario_id": helpdesk}, {})]
    assert [session in json.dumps(each) for each in listed] == [True, False]


async def test_passages_that_a_tool_finds_can_be_cited(admin, shop, model, helpdesk, scenario):
    model.will(calls("search_documents", scenario_id=helpdesk, query="paid leave"), answers(answer="23 days [1]."))

    turn = await admin.chat(shop, "How long is leave?", scenario_id=scenario(tools=["search_documents"]))

    assert (turn["answer"], turn["references"][0]["cited"]) == ("23 days [1].", True)


@pytest.mark.parametrize("off", ["enabled", "log_retrieval", "log_tool_calls"])
async def test_the_log_obeys_the_switches_and_outlives_the_conversation(admin, shop, model, scenario, off):
    name = scenario(rag={}, tools=["calculate_rate"], audit={off: False})
    model.will(calls("calculate_rate", numerator=17, denominator=400), answers(answer="That is {c1}."))
    turn = await admin.chat(shop, "17 of 400 failed. What rate is that?", scenario_id=name)
    await admin.call("delete_conversation", project_id=shop, session_id=turn["session_id"])

    run = (await admin.attempt("get_scenario_run", turn_id=turn["turn_id"])).json()

    assert "4.25%" in turn["answer"]
    assert {key for key in ("retrieval", "tool_calls") if run.get(key) is not None} == {
        "enabled": set(),
        "log_retrieval": {"tool_calls"},
        "log_tool_calls": {"retrieval"},
    }[off]


async def test_a_schema_of_ones_own_is_enforced_and_its_numbers_are_checked(admin, shop, model, scenario):
    rating = {"type": "number", "minimum": 0, "maximum": 1}
    lines = {"type": "array", "items": {"type": "object", "properties": {"amount": {"minimum": 0, "maximum": 10**6}}}}
    schema = {
        "type": "object",
        "required": ["lines"],
        "properties": {"lines": lines, "sure": {"anyOf": [{"$ref": "#/$defs/rating"}, {"type": "null"}]}},
    }
    name = scenario(output={"schema": schema | {"$defs": {"rating": rating}}})
    model.will(answers(sure=0.85), answers(lines=[{"amount": 30}, {"amount": 18.5}], sure=0.85))

    turn = await admin.chat(shop, "A taxi for 18.50 and a lunch", scenario_id=name)

    assert "'lines' is a required property" in model.requests[1]["messages"][-1]["content"]
    assert (turn["structured_output"], turn["notes"][0][:9]) == (
        {"lines": [{"amount": 18.5}], "sure": 0.85},
        "1 item(s)",
    )


def contract(clauses):
    filler = "The parties shall act in good faith towards each other at all times. " * 18
    return "".join(
        f"## Clause {n}\n\nThe fee for item {n} is {1000 + n} euros. {filler}\n\n" for n in range(1, clauses + 1)
    )


async def test_a_review_reads_every_passage_and_loses_no_issue(admin, shop, model, scenario):
    name = scenario(rag={}, output={"type": "document_review_report"})
    document = await add(admin, name, "long.md", contract(100))
    await add(admin, name, "rules.md", "A fee may be 900 euros at most.")

    def notes_on(request):
        material = json.loads(request["messages"][1]["content"].splitlines()[1])
        if isinstance(material["document"], dict):
            return answers(summary="The fees are above the 900 euros allowed.", risk_level="low", issues=[])
        last, [rule] = material["document"][-1], material["passages"]
        quote = last["content"].split("\n")[2].split(".")[0]
        issue = {"title": "Fee", "severity": "high", "quote": quote, "problem": "It is over 900 euros."}
        return answers(covers="Fees", issues=[issue | {"citations": [last["number"], rule["number"]]}])

    model.otherwise = notes_on
    asked = await admin.chat(shop, "Review it", scenario_id=name)
    turn = await admin.chat(shop, asked["suggestions"][1], scenario_id=name)

    parts = [material(model, at)["document"] for at in range(len(model.requests) - 1)]
    assert sorted(each["number"] for part in parts for each in part) == list(range(1, document["chunks"] + 1))
    report = turn["structured_output"]
    assert (len(report["issues"]), report["risk_level"]) == (len(parts), "high") and len(parts) > 4
    assert report["issues"][-1]["quote"] == "The fee for item 100 is 1100 euros"
    assert {each["citation"] for each in turn["references"]} == {
        n for each in report["issues"] for n in each["citations"]
    }

    model.otherwise = lambda request: says("Sorry") if "item 77 " in str(request) else notes_on(request)
    failed = await admin.chat(shop, "Again", scenario_id=name, session_id=turn["session_id"])
    assert (failed["status"], "A part of the document could not be reviewed" in failed["error"]) == ("error", True)


async def test_a_review_takes_an_attachment_or_pasted_text_and_refuses_a_misquotation(admin, shop, model):
    def issue(quote):
        return {"title": "Fee", "severity": "low", "quote": quote, "problem": "It is unclear.", "citations": [1]}

    report = answers(summary="Fair.", risk_level="low", issues=[issue("the FEE … is 1001 euros."), issue("is 100")])
    model.will(report, report, answers(summary="Fair.", risk_level="low", issues=[]))

    attachments = [{"name": "a.txt", "content": "The fee for item 1 is 1001 euros."}]
    attached = await admin.chat(shop, "Review", scenario_id="document_review", attachments=attachments)
    pasted = await admin.chat(shop, contract(1), scenario_id="document_review")

    assert [each["quote"] for each in attached["structured_output"]["issues"]] == ["the FEE … is 1001 euros.", ""]
    assert pasted["notes"] == ["The text of the message was reviewed."]


async def test_a_pdf_can_be_attached_and_its_pages_without_text_are_named(admin, shop, model):
    def attached(*pages):
        files = [{"name": "a.PDF", "content_base64": base64.b64encode(pdf(*pages)).decode()}]
        return admin.chat(shop, "Review", scenario_id="document_review", attachments=files)

    model.will(answers(summary="Fair.", risk_level="low", issues=[]))
    partly, scanned = await attached("The fee is due monthly.", None), await attached(None)

    assert material(model)["document"][0]["content"] == "The fee is due monthly."
    assert ("pages are pictures" in partly["notes"][0], "a.PDF is scanned" in scanned["error"]) == (True, True)
