"""A number in prose, with its scale, unit and precision: about 1.2M, $5.00, 12 points, 三成, doubled."""

from dataclasses import dataclass, replace
from decimal import Decimal

from leadline.analysis.numerals import numerals
from leadline.analysis.prose.vocabulary import AMOUNTS, CURRENCIES, FOLLOWERS, FORMS, SCALES, Words, listed
from leadline.analysis.tokens import Token

_POINT = listed("decimal_point")
_HALF = Decimal("0.5")


@dataclass(frozen=True)
class Amount:
    value: Decimal
    """Without its sign. Of 12%, it is 12."""
    slack: Decimal
    """How far a value may be from it and still round to it."""
    form: str = "plain"
    """Or `percent`, `points`, `times`, or `grown` for a multiple of the same thing earlier."""
    sign: int = 0
    currencies: frozenset[str] = frozenset()
    bound: str = ""
    """`about`, `nearly`, `over`, `under`, or `odd` for a little over."""
    is_spelled: bool = False

    @property
    def is_bare(self) -> bool:
        """A whole number with no sign, scale or unit, such as a count or an id."""
        return self.form == "plain" and self.slack == _HALF and not (self.sign or self.currencies)

    def fits(self, size: Decimal, far: bool = False) -> bool:
        """A bound must be true, and unless `far`, also near enough to be meant of this value."""
        if self.bound == "over":
            return self.value <= size and (far or size <= self.value * 2)
        if self.bound == "under":
            return size <= self.value and (far or size >= self.value / 4)
        step = Decimal(1).scaleb(int(self.value.normalize().as_tuple().exponent))
        if self.bound == "odd":
            return self.value <= size < self.value + step
        slack = self.slack
        if self.bound:
            slack = max(slack * 3 / 2 if self.is_spelled else slack, min(step / 2, self.value / 10), self.value / 50)
        is_beyond = self.bound == "nearly" and size > self.value * Decimal("1.005")
        return abs(size - self.value) <= slack and not is_beyond


def fraction(value: Decimal) -> Amount:
    return Amount(value * 100, min(value * 7, Decimal(3)), "percent", is_spelled=True)


class AmountReader:
    def __init__(self, text: str, tokens: list[Token], words: Words) -> None:
        self._text, self._tokens, self._words = text, tokens, words
        # A figure is read as an integer and then as a number, and the last reading is kept.
        self._edges = {edge.start: edge for edge in numerals(text, tokens)}

    def ordinal(self, start: int) -> tuple[int, int] | None:
        edge = self._edges.get(start)
        if edge and edge.symbol == "ordinal":
            return edge.end, edge.value.value
        if edge and edge.symbol == "number" and self._word(edge.end) in ("st", "nd", "rd", "th"):
            return edge.end + 1, int(edge.value)
        return None

    def read(self, start: int) -> tuple[int, Amount] | None:
        """The amount that begins at a token, and where it ends."""
        end, meanings = AMOUNTS.longest(self._words, start)
        if meanings:
            return end, _named(*min(meanings).split())
        sign = self._sign(start)
        at, currencies = CURRENCIES.longest(self._words, start + abs(sign))
        if currencies and not sign:
            sign = self._sign(at)
            at += abs(sign)
        if not (number := self._number(at)):
            return None
        at, amount = self._with_form(*number)
        end, after = CURRENCIES.longest(self._words, at)
        if amount.form == "plain" and after and not (end in self._edges and self._touches(end)):
            at, currencies = end, after
        at, bound = self._and_more(at, amount.bound)
        return at, replace(amount, sign=sign, currencies=frozenset(currencies), bound=bound)

    def _word(self, at: int) -> str:
        return self._words[at] if at < len(self._words) else ""

    def _touches(self, at: int) -> bool:
        return 0 < at < len(self._tokens) and self._tokens[at - 1].end == self._tokens[at].start

    def _sign(self, at: int) -> int:
        if self._word(at) not in ("+", "-") or not self._touches(at + 1):
            return 0
        before = self._words[at - 1] if self._touches(at) else ""
        is_a_dash = before == "%" or (before.isascii() and before.isalnum())
        return 0 if is_a_dash else int(f"{self._words[at]}1")

    def _number(self, start: int) -> tuple[int, Amount] | None:
        edge = self._edges.get(start)
        if not edge or edge.symbol != "number":
            return None
        value, at, is_spelled = edge.value, edge.end, not self._words[start].isdigit()
        decimals = self._edges.get(at + 1) if is_spelled and self._word(at) in _POINT else None
        if decimals and decimals.end == at + 2 and decimals.symbol == "number" and decimals.value < 10:
            value, at = value + decimals.value / 10, decimals.end
        step = Decimal(1).scaleb(int(value.as_tuple().exponent))
        if is_spelled and value >= 100:
            step = Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))
        at, bound = self._and_more(at)
        end, scales = SCALES.longest(self._words, at)
        if scales and (self._touches(at) or len(self._words[at]) > 1 or not self._words[at].isascii()):
            value, step, at = value * (scale := min(scales)), step * scale, end
            rest = self._number(at) if self._touches(at) else None
            if rest and rest[1].value < scale:
                value, step, at = value + rest[1].value, rest[1].slack * 2, rest[0]
            at, bound = self._and_more(at, bound)
        # "1 million" is no way to say 1.4 million.
        slack = step / 2 if step <= 1 else min(step / 2, value / 20)
        return at, Amount(value, slack, bound=bound, is_spelled=is_spelled)

    def _and_more(self, at: int, bound: str = "") -> tuple[int, str]:
        end, kinds = FOLLOWERS.longest(self._words, at)
        if kinds & {"and_more", "odd"} and self._touches(at):
            return end, "odd" if "odd" in kinds else "over"
        return at, bound

    def _with_form(self, at: int, amount: Amount) -> tuple[int, Amount]:
        end, forms = FORMS.longest(self._words, at)
        if not forms:
            # The first of "10-20%" takes the form of the second.
            other = self._number(at + 1) if self._word(at) in ("-", "~") else None
            forms = FORMS.longest(self._words, other[0])[1] if other else set()
            return at, replace(amount, form="percent") if forms == {"percent"} else amount
        if forms == {"tenths"}:
            more = self._number(end)
            end, tenths = (more[0], amount.value + more[1].value / 10) if more else (end, amount.value)
            return end, fraction(tenths / 10)
        slack = min(amount.slack, amount.value / 12) if forms == {"times"} else amount.slack
        return end, replace(amount, form=min(forms), slack=slack)


def _named(value: str, form: str, bound: str = "") -> Amount:
    number = Decimal(value)
    if form == "part":
        return replace(fraction(number), bound=bound)
    return Amount(number, number / 14 if form != "plain" else number / 25, form, is_spelled=True)
