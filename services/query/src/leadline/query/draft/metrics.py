"""The few named metrics that a schema implies. Plain counts, sums and averages need no declaring."""

from collections.abc import Iterator

from leadline.contracts.query import Filter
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
        flows = list(_flows(draft, worth)) if worth else []
        for metric in (*flows, *_ratios(draft)):
            metrics[identifier(metric.names[0], metrics)] = metric
        if (
            worth
            and not flows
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


def _flows(draft: TableDraft, amount: str) -> Iterator[MetricSpec]:
    """Where a column says which way each amount went, their sum is neither income nor spending."""
    for profile in draft.labels:
        came, went = measures.directions(sorted(profile.distinct))
        for names, values in (("income_names", came), ("outgoings_names", went)):
            if values:
                only = Filter(field=f"{draft.sketch.id}.{draft.ids[profile]}", values=list(values))
                yield MetricSpec(names=VOCABULARY[names], formula=f"sum({draft.sketch.id}.{amount})", filters=[only])
        if went:
            return


def _ratios(draft: TableDraft) -> Iterator[MetricSpec]:
    """A column that is a ratio on each row is, over several rows, the ratio of their totals."""
    for profile, (top, bottom, scale) in draft.ratios.items():
        formula = " / ".join(f"sum({draft.sketch.id}.{draft.ids[part]})" for part in (top, bottom))
        own = phrase(word for word in profile.words if word != "average") or profile.name
        own = own.replace(" ", " per ", 1) if "/" in profile.name and len(profile.words) == 2 else own
        averages = [f"{word} {own}" for word in VOCABULARY["average_names"]]
        is_share = scale == 1 and not measures.is_money(top) and all(abs(number) <= 1 for number in profile.numbers)
        yield MetricSpec(
            names=list(dict.fromkeys((own, phrase(profile.words), *averages, profile.name.lower()))),
            short_names=draft.spec.measures[draft.ids[profile]].short_names,
            formula=formula if scale == 1 else f"{scale} * {formula}",
            format="percent" if is_share else None,
        )


def _price_paid(draft: TableDraft) -> str | None:
    """The price of an event that has no quantity, such as a ride, is what was paid for it."""
    prices = [p for p in draft.numbers if p.words[-1:] == ("price",) and "unit" not in p.words]
    is_event = draft.time and not draft.spec.display and not any(map(measures.is_quantity, draft.numbers))
    return draft.ids[prices[0]] if is_event and len(prices) == 1 and draft.series is None else None
