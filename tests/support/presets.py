"""What a model might do with each built-in scenario's first example. It is written by a model, not recorded."""

import json

from support.model import answers, calls


def _citing(make):
    """`make` gets a function that gives the number of the passage with some words."""

    def reply(request):
        question = next(m for m in request["messages"] if (m.get("content") or "").startswith("Material"))
        material = json.loads(question["content"].splitlines()[1])
        passages = [*material.get("document", []), *material["passages"]]
        return answers(**make(lambda words: next(each["number"] for each in passages if words in each["content"])))

    return reply


def _issue(title, severity, quote, problem, suggestion, *citations):
    return {
        "title": title,
        "severity": severity,
        "quote": quote,
        "problem": problem,
        "suggestion": suggestion,
        "citations": citations,
    }


def _action(task, owner, priority, due):
    return {"task": task, "owner": owner, "priority": priority, "due": due}


def _tasks(*tasks):
    return calls("generate_action_items", tasks=[{k: v for k, v in each.items() if k != "due"} for each in tasks])


_HOLD = _action("Stop shipping from line B and hold its kettles", "Line leader", "high", "2025-06-19")
_LOT = _action("Set aside seal lot S-219", "Purchasing", "medium", "2025-06-23")
_SAFETY = _action("Tell the quality team of the leak", "Support", "high", "2025-06-19")
_EXPLAIN = _action("Ask the claimant to explain the second claim", "Finance", "medium", "2025-06-23")

RUNS = {
    "knowledge_qa": [
        _citing(
            lambda n: {
                "answer": f"You can claim up to 140 euros per night, or 190 euros during a trade fair [{n('190')}]. "
                f"Hand in the receipts within 30 days of getting back [{n('190')}]."
            }
        )
    ],
    "document_review": [
        _citing(
            lambda n: {
                "summary": "The agreement favours the supplier and should not be signed as it stands.",
                "risk_level": "high",
                "issues": [
                    _issue(
                        "Advance payment is too high",
                        "medium",
                        "The Buyer pays 60% of each order in advance",
                        "Clause 3 asks for 60% up front, but our standard allows no more than 20%.",
                        "Lower the advance to 20%, with the balance due 45 days after acceptance.",
                        n("60%"),
                        n("20%"),
                    ),
                    _issue(
                        "One-sided liability",
                        "high",
                        "The Buyer is liable without limit for any loss of the Supplier's.",
                        "Our liability is unlimited, while the supplier's is capped at €500.",
                        "Give both sides the same cap, of at least one year's orders.",
                        n("without limit"),
                        n("same cap"),
                    ),
                    _issue(
                        "Two terms of payment",
                        "low",
                        "not paid within 30 days",
                        "Clause 8 gives the term as 30 days, whereas clause 3 says 10 days.",
                        "",
                        n("Interest"),
                        n("60%"),
                    ),
                ],
                "missing_clauses": ["Confidentiality", "Governing law and court"],
            }
        )
    ],
    "ticket_assistant": [
        calls("query_demo_records", table="orders", filters=[{"field": "order_no", "values": ["SO-1004"]}]),
        calls(
            "check_required_fields",
            record={"Order number": "SO-1004", "photo": "N/A"},
            required=["order_number", "photo"],
        ),
        _tasks(_SAFETY),
        _citing(
            lambda n: {
                "summary": "Order SO-1004 was delivered on 2025-06-13, so it is within the 30 days for a refund.",
                "category": "Damaged goods",
                "priority": "high",
                "escalate": True,
                "reply": "Please unplug the kettle and do not use it again. We are sorry that it came damaged. "
                "Send us a photo of the lid, and we will pay for the return. "
                "Your 59.90 euros will be refunded within 5 working days of its arrival.",
                "actions": [_SAFETY],
                "citations": [n("photo"), n("unplugged")],
                "missing": ["A photo of the damage"],
            }
        ),
    ],
    "quality_analysis": [
        calls(
            "query_demo_records", table="inspections", metrics=["defect_rate"], columns=["line"], period="last 7 days"
        ),
        _tasks(_LOT, _HOLD, _HOLD),
        _citing(
            lambda n: {
                "summary": "Line B had the highest defect rate in the last 7 days, at {r1.1.defect_rate}.",
                "risk_level": "high",
                "observations": [
                    {
                        "text": "Line B's defect rate of {r1.1.defect_rate} is above the 2% limit.",
                        "citations": [n("2%")],
                    },
                    {"text": "The procedure rates anything above 4% as high risk.", "citations": [n("2%")]},
                ],
                "causes": [
                    {
                        "text": "The seals of the new lot may be too hard or too thin.",
                        "likelihood": "medium",
                        "citations": [n("too thin")],
                    }
                ],
                "actions": [_HOLD, _LOT | {"task": "Set aside the new seal lot"}],
            }
        ),
    ],
    "risk_audit": [
        calls("query_demo_records", table="expense_claims", filters=[{"field": "invoice_no", "values": ["INV-7731"]}]),
        _tasks(_EXPLAIN),
        _citing(
            lambda n: {
                "summary": "Claim EX-2006 repeats the invoice of EX-2001, and is over the limit for a hotel.",
                "risk_level": "medium",
                "decision": "reject",
                "issues": [
                    _issue(
                        "An invoice claimed twice",
                        "high",
                        "INV-7731",
                        "EX-2006 and EX-2001 both have invoice INV-7731.",
                        "Reject the second claim.",
                        n("claimed once"),
                    ),
                    _issue(
                        "Over the hotel limit",
                        "medium",
                        "",
                        "EX-2006 is for {r1.1.amount} for 1 night, and the limit is 140 euros a night.",
                        "",
                        n("140"),
                    ),
                ],
                "actions": [_EXPLAIN],
            }
        ),
    ],
}
