"""The few named metrics that a schema implies. Plain counts, sums and averages need no declaring."""

from leadline.query.compile.sql import column
from leadline.query.draft import measures
from leadline.query.draft.naming import VOCABULARY, has, identifier, phrase
from leadline.query.draft.sketch import Profile
from leadline.query.draft.tables import TableDraft
from leadline.query.semantic.schema import MeasureSpec, MetricSpec


def _is_sale(draft: TableDraft) -> bool:
    """Orders and their lines, but not purchase orders or order refunds."""
    words = draft.sketch.words
    words = words[:-1] if len(words) > 1 and has("line", words[-1:]) else words
    return has("sale", words[-1:]) and not has("outgoing", words[:-1])


def _exact(profile: Profile) -> str:
    own = column(profile.name).sql("postgres")
    return f"CAST({own} AS numeric)" if profile.type in ("float4", "money") else own


def add_line_amount(draft: TableDraft) -> str | None:
    """Quantity times price, where nothing else in the table bears on what a row is worth. Returns the measure."""
    if draft.amount:
        return draft.ids[draft.amount]
    quantities = [p for p in draft.numbers if measures.is_quantity(p) and not p.sql]
    prices = [p for p in draft.numbers if measures.is_price(p) and has("price", p.words) and not p.sql]
    discounts = [p for p in draft.numbers if has("adjustment", p.words) and measures.is_fraction(p) and not p.sql]
    others = [p for p in draft.numbers if p not in (*prices, *discounts[:1]) and not has("cost", p.words)]
    is_adjusted = any(has("adjustment", p.words) or measures.is_money(p) for p in others)
    is_a_record = draft.spec.display or (draft.series is not None and has("log", draft.sketch.words))
    if len(quantities) != 1 or len(prices) != 1 or is_adjusted or is_a_record:
        return None
    spec, price = draft.spec, draft.spec.measures[draft.ids[prices[0]]]
    name = identifier("amount", [*spec.dimensions, *spec.measures, *spec.joins])
    product = " * ".join(_exact(profile) for profile in (quantities[0], prices[0]))
    for discount in discounts[:1]:
        product += f" * (1 - COALESCE({_exact(discount)}, 0))"
    spec.measures[name] = MeasureSpec(
        names=[f"{phrase(draft.sketch.words)} amount"],
        short_names=VOCABULARY["amount_names"],
        sql=product,
        format=price.format,
        unit=price.unit,
        currency=price.currency,
    )
    return name


def draft_metrics(drafts: list[TableDraft]) -> dict[str, MetricSpec]:
    metrics: dict[str, MetricSpec] = {}
    names = {name for draft in drafts for profile in draft.numbers for name in [phrase(profile.words)]}
    has_own_revenue = bool(names & {*VOCABULARY["revenue_names"], "total revenue"})
    for draft in sorted(drafts, key=lambda item: has("line", item.sketch.words[-1:])):
        sketch, thing = draft.sketch, phrase(draft.sketch.words)
        amount = add_line_amount(draft)
        if _is_sale(draft):
            is_line = has("line", sketch.words[-1:])
            draft.spec.verbs = [*VOCABULARY["sale_verbs"], *(VOCABULARY["line_verbs"] if is_line else [])]
        price = _price_paid(draft) if amount is None else None
        if price:
            name = identifier(f"{thing} total {price}", metrics)
            metrics[name] = MetricSpec(
                names=[f"total {phrase(p.words)}" for p in draft.numbers if draft.ids[p] == price],
                formula=f"sum({sketch.id}.{price})",
            )
        is_payment = has("payment", sketch.words) and len(sketch.words) == 1
        worth = amount if amount and draft.spec.measures[amount].aggregate == "sum" else price
        if (
            worth
            and not has_own_revenue
            and (_is_sale(draft) or is_payment or (amount and not draft.amount and draft.time))
        ):
            # A whole order comes before its lines and its payments, wherever either would do.
            secondary = has("line", sketch.words[-1:]) or is_payment
            statuses = [phrase(p.words) for p in sketch.columns if p.words[-1] == "status"]
            metrics[identifier(f"{thing} revenue" if secondary else "revenue", metrics)] = MetricSpec(
                names=[f"{thing} revenue"] if secondary else VOCABULARY["revenue_names"],
                short_names=[
                    *(VOCABULARY["revenue_names"] if secondary else []),
                    *([] if secondary and "revenue" in metrics else VOCABULARY["revenue_short_names"]),
                ],
                description=f"Rows of every {statuses[0]} are included." if statuses else "",
                formula=f"sum({sketch.id}.{worth})",
            )
            if has("document", sketch.words[-1:]) and "average_order_value" not in metrics:
                total = f"sum({sketch.id}.{worth}) / count({sketch.id})"
                metrics["average_order_value"] = MetricSpec(
                    names=["average order value", "AOV"],
                    formula=total if sketch.counted_by else f"avg({sketch.id}.{worth})",
                )
        if sketch.counted_by:
            metrics[identifier(f"{thing} rows", metrics)] = MetricSpec(
                names=[f"{thing} rows", f"{thing} lines"],
                short_names=["rows", "lines"],
                formula=f"count_rows({sketch.id})",
            )
    return metrics


def _price_paid(draft: TableDraft) -> str | None:
    """The price of an event that has no quantity, such as a ride, is what was paid for it."""
    prices = [p for p in draft.numbers if p.words[-1:] == ("price",) and "unit" not in p.words]
    is_event = draft.time and not draft.spec.display and not any(map(measures.is_quantity, draft.numbers))
    return draft.ids[prices[0]] if is_event and len(prices) == 1 and draft.series is None else None
