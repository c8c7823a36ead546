"""Numbers as they are shown to people."""

from decimal import ROUND_HALF_UP, Context, Decimal

from leadline.contracts.results import Format

_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


def format_number(value: int | float | str, format: Format) -> str:
    """Two decimals at most, but never so few that a small value reads as zero."""
    number = Decimal(str(value))
    if not number.is_finite() or number.adjusted() > 300:
        return str(value)
    if format == "percent":
        number = _WIDE.multiply(number, 100)
    places = 2 if not number or abs(number) >= Decimal("0.1") else min(2 - number.adjusted(), 20)
    whole, _, fraction = f"{number.quantize(Decimal(1).scaleb(-places), context=_WIDE):,f}".partition(".")
    fraction = fraction.rstrip("0").ljust(2 if format == "money" else 0, "0")
    return f"{whole}{'.' if fraction else ''}{fraction}{'%' if format == 'percent' else ''}"
