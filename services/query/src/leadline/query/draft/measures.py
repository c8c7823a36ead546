"""Which numbers can be measured, and how each may be added up."""

from collections import defaultdict
from decimal import Decimal

from leadline.query.draft.keys import is_constant_within
from leadline.query.draft.naming import CLASSES, VOCABULARY, Words, has, in_singular, is_a, phrase
from leadline.query.draft.sketch import Profile, Sketch
from leadline.query.semantic.schema import Aggregation
from leadline.query.semantic.vocabulary import singular

_ENOUGH_REPEATS = 3


def _own_words(profile: Profile) -> Words:
    return profile.short_name or profile.words


def _is_count(words: Words) -> bool:
    return words[-1] == "count" or (len(words) > 1 and words[0] in ("number", "count", "n", "no"))


def is_flag(profile: Profile) -> bool:
    values = [value.lower() for value in profile.distinct]
    named = profile.words[0] in ("is", "has") or profile.words[-1] == "flag" or has("quality", profile.words[-1:])
    yes_or_no = all(is_a("yes", value) or is_a("no", value) for value in values)
    return yes_or_no and (named or (profile.kind == "text" and len(values) == 2))


def is_measure(sketch: Sketch, profile: Profile) -> bool:
    """A number that is an amount of something, and not a label for it."""
    if profile.kind not in ("integer", "decimal") or profile.name in (*sketch.key, *sketch.join_columns):
        return False
    return _is_count(_own_words(profile)) or not (is_flag(profile) or profile.is_id or _is_label(_own_words(profile)))


def _is_label(words: Words) -> bool:
    """`day` and `sort_order` are labels, while `days`, `stock_level` and `cost_per_day` are amounts."""
    *start, last = words
    if last == "order":
        return not start or has("label_number", start) or start == ["display"]
    return is_a("label_number", last) and not _is_plural(last) and not has("stock", words) and "per" not in start


def _is_plural(word: str) -> bool:
    return in_singular((word,)) != (word,)


def is_money(profile: Profile) -> bool:
    words = _own_words(profile)
    if profile.type == "money" or is_fraction(profile):
        return profile.type == "money"
    if _is_count(words) or has("quantity", words[-1:]) or words[-1] in ("rate", "percent", "ratio", "percentage"):
        return False
    if words[-1] == "value" or words[0] == "total":
        return has("money", [word for word in words if word not in ("value", "total")]) or (
            words[-1] == "total" and profile.kind == "decimal"
        )
    return has("money", words)


def is_quantity(profile: Profile) -> bool:
    return _own_words(profile) in (
        ("quantity",),
        ("quantity", "ordered"),
        ("order", "quantity"),
        ("units",),
        ("数量",),
    )


def is_price(profile: Profile) -> bool:
    words = _own_words(profile)
    return (has("price", words) or words[-2:] == ("unit", "cost")) and not {
        "total",
        "extended",
        "line",
    } & set(words)


def is_main_money(sketch: Sketch, profile: Profile) -> bool:
    """What the row is worth as a whole, as against a part such as its tax."""
    rest = [word for word in in_singular(_own_words(profile)) if word not in sketch.words and word != "line"]
    return is_money(profile) and not is_price(profile) and all(is_a("main_money", word) for word in rest)


def aggregation(sketch: Sketch, profile: Profile, is_series: bool) -> Aggregation:
    words = _own_words(profile)
    if is_price(profile) or is_fraction(profile) or has("distinct_count", words):
        return "average"
    is_stock = has("stock", words) or has("snapshot", sketch.words)
    is_stock |= has("stock", sketch.words) and not has("movement", sketch.words) and not has("flow", words)
    is_averaged = has("averaged", [word for word in words if not is_a("price", word)]) and not _is_count(words)
    if is_stock and is_series and (has("stock", words) or not is_averaged):
        return "last"
    if is_averaged:
        return "average"
    is_additive = is_money(profile) or _is_count(words) or has("additive", words) or any(map(_is_plural, words))
    # Parcels' kilograms add up, and patients' do not.
    is_physical = unit_of(profile) and not has("people", sketch.words)
    return "sum" if is_additive or is_stock or is_physical else "none"


def is_quotient(profile: Profile) -> bool:
    words = _own_words(profile)
    return has("quotient", words) or (words[-1] == "rate" and has("rated", words[-2:-1]))


def may_be_a_ratio(profile: Profile) -> bool:
    is_named = is_quotient(profile) or has("averaged", _own_words(profile)) or "/" in profile.name
    return is_named and not is_price(profile)


def is_fraction(profile: Profile) -> bool:
    """A discount of 0.15 is a rate, whatever it is called."""
    is_a_part = has("side_money", _own_words(profile)) or _own_words(profile)[-1] == "margin"
    return is_a_part and bool(profile.numbers) and all(-1 <= number <= 1 for number in profile.numbers)


def repeated_within(sketch: Sketch, profile: Profile) -> Profile | None:
    """The id of which it is a property, as an order's total is when it is copied onto each of its lines."""
    if len(profile.distinct) < 2 or is_quantity(profile) or profile in sketch.shared:
        return None
    for group in sketch.columns:
        if group is sketch.counted_by or (group.is_id and group.stem):
            named_after = in_singular(profile.words[: len(group.stem)]) == in_singular(group.stem) != ()
            is_document = has("document", group.stem[-1:]) and group.name not in sketch.join_columns
            needed = 1 if group is sketch.counted_by and (named_after or not group.is_id) else _ENOUGH_REPEATS
            if (group is sketch.counted_by or is_document or (named_after and not has("catalogue", group.stem))) and (
                is_constant_within(profile, group, needed)
            ):
                return group
    return None


def directions(values: list[str]) -> tuple[list[str], list[str]]:
    """The values that say that money came in, and that it went out. None, unless that is what they are about."""
    came, went = ([v for v in values if singular(v.lower()) in CLASSES[way]] for way in ("inflow", "outflow"))
    return (came, went) if went and 2 * len(came + went) >= len(values) else ([], [])


def direction_of(amount: Profile, labels: list[Profile]) -> Profile | None:
    """The column that says which way an amount went, unless its sign does."""
    for label in labels:
        _, went = directions(sorted(label.distinct))
        values = {singular(value.lower()) for value in label.distinct}
        is_paired = any(values >= {*pair} for pair in VOCABULARY["opposite_ways"]) and len(values) <= 4
        if (went and len(label.distinct) > len(went)) or (is_paired and not has("means", label.words)):
            nets: dict[str | None, Decimal] = defaultdict(Decimal)
            for way, number in zip(label.sample, amount.amounts, strict=True):
                nets[way] += number or 0
            is_signed = min(nets.values()) < 0 < max(nets.values())
            return label if sum(map(bool, nets.values())) > 1 and not is_signed else None
    return None


def unit_of(profile: Profile) -> str | None:
    words = _own_words(profile)
    if len(words) < 2 or not is_a("unit", words[-1]) or _is_count(words):
        return None
    return words[-1].upper() if is_a("money", words[-1]) else words[-1]


def measure_short_names(sketch: Sketch, profile: Profile, is_the_amount: bool) -> list[str]:
    words = _own_words(profile)
    forms = [words]
    if in_singular(words[: len(sketch.words)]) == sketch.words:
        forms.append(words[len(sketch.words) :])
    if unit_of(profile):
        forms += [form[:-2] if form[-2:-1] == ("in",) else form[:-1] for form in forms]
    for form in list(forms):
        if len(form) > 1 and form[0] in ("total", "number"):
            forms.append(form[2:] if form[1] == "of" else form[1:])
        if len(form) > 1 and form[-1] in ("amount", "count"):
            forms.append(form[:-1])
        if len(form) > 1 and is_a("kept_head", form[-1]):
            forms.append(form[-1:])
    names = [phrase(form) for form in forms if form]
    names += VOCABULARY["unit_names"].get(in_singular(words)[-1], []) if len(words) == 1 else []
    if is_the_amount:
        names += VOCABULARY["amount_names"]
        if is_a("money_noun", sketch.words[-1]):
            names += [
                f"total {sketch.words[-1]}",
                *([sketch.words[-1]] if is_a("mass_noun", sketch.words[-1]) else []),
            ]
    if has("uncountable", sketch.words[:1]) and has("additive", words[-1:]) and not has("flow", words):
        names += [sketch.words[0]] if is_quantity(profile) or has("stock", words) else []
    if is_quantity(profile) and (has("sale", sketch.words) or has("line", sketch.words[-1:])):
        names += VOCABULARY["units_sold_names"]
    return names
