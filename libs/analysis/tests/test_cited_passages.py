"""A number of a passage that the answer cites may be given in other words, and in another language."""

import pytest

from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.gate import Gate

PASSAGE = """## 7. Term
Staff get 25 days of leave, and 28 after five years.
The warranty is 6 months. 通知期为三十天。 We pay 20% of 1,500 euros."""


@pytest.mark.parametrize(
    ("sentence", "passes"),
    [
        ("Annual leave rises to 28 days after 5 years.", True),
        ("Clause 7 gives a six-month guarantee and 30 days' notice.", True),
        ("满五年后年假为 28 天，预付 20%。", True),
        ("The invoice of €1,500 was claimed twice.", True),
        ("You may take 25 days.", True),
        ("Your 500 euros is above the €1,500.", True),
        ("No, it is not 40 days.", True),
        ("Yes, the limit is 500 euros.", False),
        ("Yes, you get a 40-day leave.", False),
        ("It costs $1,500.", False),
        ("It costs 25 euros.", False),
        ("Leave is 25 working days.", False),
        ("It is twice the limit.", False),
        ("The term is seven years.", False),
        ("There is a 9-month warranty.", False),
        ("质保期为六年。", False),
        ("Leave is 25 weeks.", False),
        ("We pay 25% in advance.", False),
        ("It costs 15,000 euros.", False),
    ],
)
def test_only_its_own_numbers_with_their_own_units(sentence, passes):
    evidence = Evidence()
    evidence.add_cited(PASSAGE)
    evidence.add_question("Is it 500 euros, or 40 days?")
    gate = Gate(evidence, "en")

    assert (gate.feed(sentence) + gate.close() == sentence) == passes
