"""Whatever a calculation gives may be cited, so a model may not put numbers of its own into one."""

import re
from decimal import Decimal

from leadline.analysis.prose.evidence import Evidence, Unsupported
from leadline.analysis.prose.references import REFERENCE
from leadline.contracts.errors import InvalidInput

_LITERAL = re.compile(r"(?<![\w.])\d*\.?\d+(?:e[+-]?\d+)?", re.IGNORECASE)


def with_values(expression: str, evidence: Evidence) -> str:
    expression = expression.replace("{", "").replace("}", "")
    literals = _LITERAL.findall(REFERENCE.sub(" ", expression))
    for literal in literals:
        if not evidence.supports(Decimal(literal)):
            raise InvalidInput(f"{literal} is in no result of this turn. Name cells instead, as in r1.2.revenue.")
    is_known = evidence.has_number if evidence.has_passages else evidence.was_given
    if not (REFERENCE.search(expression) or any(is_known(Decimal(literal)) for literal in literals)):
        raise InvalidInput("The expression has no cell and no number of the user's. Name cells, as in r1.2.revenue.")
    try:
        return REFERENCE.sub(lambda cell: f"({evidence.value_of(cell[0]):f})", expression)
    except Unsupported as error:
        raise InvalidInput(str(error)) from None
