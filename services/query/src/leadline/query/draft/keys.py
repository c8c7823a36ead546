"""What one row of a table is."""

from collections import Counter, defaultdict

from leadline.contracts.errors import DeadlineExceeded
from leadline.query.draft.naming import Words, has, in_singular, is_a
from leadline.query.draft.sketch import Profile, Sketch
from leadline.query.sources.federated import FILES_SCHEMA
from leadline.query.sources.postgres import Source
from leadline.query.sources.probes import has_duplicates

PROBE_SECONDS = 5
_NEARLY_ALL = 0.9
_ENOUGH = 10


async def is_unique(sketch: Sketch, profile: Profile, source: Source) -> bool:
    """A sample can disprove it, but only the database or the whole table can prove it."""
    if [profile.name] in sketch.relation.unique:
        return True
    if len(profile.distinct) < len(profile.present):
        return False
    try:
        return sketch.is_whole or not await has_duplicates(source, sketch.relation, [profile.name], PROBE_SECONDS)
    except DeadlineExceeded:
        return False


def is_own(sketch: Sketch, profile: Profile) -> bool:
    """Whether the column is named after its table, as `id`, `order_no` and `order` are in `orders`."""
    named = is_a("name", profile.words[-1]) and len(profile.words) > 1
    stem = in_singular(profile.words[:-1] if named else profile.stem)
    initial_and_id = profile is sketch.columns[0] and profile.words in [(f"{word[0]}id",) for word in sketch.words[:1]]
    if initial_and_id and len(sketch.words) == 1:
        return profile.is_unique
    return not profile.sql and sketch.words[len(sketch.words) - len(stem) :] == stem


def is_constant_within(profile: Profile, group: Profile, at_least: int = 1) -> bool:
    """Whether rows that share a value of `group` always share the value of `profile`."""
    seen = defaultdict(list)
    for key, value in zip(group.sample, profile.sample, strict=True):
        if key and value:
            seen[key].append(value)
    repeated = [values for values in seen.values() if len(values) > 1]
    return len(repeated) >= at_least and all(len(set(values)) == 1 for values in repeated)


async def find_key(sketch: Sketch, table_names: set[Words], source: Source) -> None:
    required = {item.name for item in sketch.relation.columns if item.not_null}
    sketch.key = next((columns for columns in sketch.relation.unique if required.issuperset(columns)), [])
    own = [p for p in sketch.columns if is_own(sketch, p) and p.kind in ("integer", "text", "decimal")]
    ids = _own_ids(sketch, own, table_names)
    names = [] if ids else [profile for profile in own if not profile.is_id and profile.kind == "text"]
    for profile in () if sketch.key else (*ids, *names):
        if profile.is_unique and await is_unique(sketch, profile, source):
            sketch.key = [profile.name]
            break
    sketch.counted_by = _counted_by(sketch, ids, names)
    for order in [sketch.counted_by] if sketch.counted_by else sketch.columns:
        if shared := _shared_by_lines(sketch, order):
            sketch.counted_by, sketch.shared = order, shared
            break
    else:
        sketch.shared = _copied_onto_lines(sketch)


def _copied_onto_lines(sketch: Sketch) -> list[Profile]:
    """An order's own columns, where an export repeats its total on lines that otherwise differ."""
    order = sketch.counted_by
    if not (order and sketch.relation.schema_name == FILES_SCHEMA and has("document", order.stem[-1:])):
        return []
    own = [p for p in sketch.columns if not (p is order or p.sql or has("line", p.words[:1]))]
    same = [p for p in own if is_constant_within(p, order) and not has("quantity", p.words) and "price" not in p.words]
    numbers = [p for p in sketch.columns if p.kind in ("integer", "decimal") and not p.is_id]
    # With few orders of several lines, an amount may be the same by chance, unless its name says whose it is.
    sure = [p for p in same if p not in numbers or p.words[0] in order.stem or is_constant_within(p, order, _ENOUGH)]
    has_total = any(p in numbers and has("money", p.words) and len(p.distinct) > 1 for p in sure)
    return sure if has_total and not all(is_constant_within(p, order) for p in numbers) else []


def _shared_by_lines(sketch: Sketch, order: Profile) -> list[Profile]:
    """An order's own columns, where an export gives its amounts on just one of its lines."""
    is_named = order.words in (("name",), ("id",), ("number",)) or has("document", order.stem[-1:])
    is_whole = not order.sql and order.name not in sketch.join_columns and len(order.present) == len(order.sample)
    if not (is_named and is_whole and order.kind in ("text", "integer")) or order.is_unique:
        return []

    def rows_with(profile: Profile) -> set[int]:
        return {at for at, value in enumerate(profile.sample) if value}

    def is_once_each(profile: Profile) -> bool:
        counts = Counter(order.sample[at] for at in rows_with(profile))
        return set(counts.values()) == {1} and len(counts) >= _NEARLY_ALL * len(order.distinct)

    def is_on_every_line(profile: Profile) -> bool:
        is_label = profile.kind != "decimal" and (profile.kind != "integer" or profile.is_id)
        return is_label and len(set(zip(order.sample, profile.sample, strict=True))) == len(order.distinct)

    own = [p for p in sketch.columns if not (p is order or p.sql or has("line", p.words[:1]))]
    once = [profile for profile in own if is_once_each(profile)]
    if len(once) < 2 or not any(has("money", profile.words) for profile in once):
        return []
    heads = max(map(rows_with, once), key=len)
    return [profile for profile in own if rows_with(profile) <= heads or is_on_every_line(profile)]


def _own_ids(sketch: Sketch, own: list[Profile], table_names: set[Words]) -> list[Profile]:
    """The best first: `customer_id` says more than `customer_key` or `id`, which may only number its rows."""
    ids = [
        p for p in own if p.is_id and not is_a("other_id", p.words[-1]) and not _is_reference(sketch, p, table_names)
    ]
    ids = [profile for profile in ids if profile.stem or profile.words[-1] == "id" or profile.is_unique]
    return sorted(ids, key=lambda profile: (not profile.stem, profile.words[-1] != "id", profile.words[-1] != "key"))


def _counted_by(sketch: Sketch, ids: list[Profile], names: list[Profile]) -> Profile | None:
    """What identifies a thing that has several rows: its lines, or its versions."""
    if ids:
        best = ids[0]
        repeats = len(best.distinct) < len(best.present)
        # Beside a key, a repeating `ticket_code` may just be a label that is used again.
        if sketch.key:
            return best if repeats and _has_lines(sketch, best) else None
        return best if repeats or len(best.present) == len(best.sample) else None
    numbers = [profile for profile in sketch.columns if profile.kind in ("integer", "decimal")]
    # A name that repeats along with all its figures is one thing listed several times, and not several things.
    is_listed_again = names and numbers and all(is_constant_within(number, names[0]) for number in numbers)
    return names[0] if is_listed_again and not sketch.key else None


def _is_reference(sketch: Sketch, profile: Profile, table_names: set[Words]) -> bool:
    """As `track_id` is in `playlist_track`, whose rows are not tracks. Those of `web_orders` are orders."""
    declared = any(profile.name in key.columns for key in sketch.relation.foreign_keys)
    stem = in_singular(profile.stem)
    is_ending = 0 < len(stem) < len(sketch.words) and stem == sketch.words[-len(stem) :]
    return declared or (is_ending and (stem in table_names or not (profile.is_unique or has("document", stem))))


def _has_lines(sketch: Sketch, profile: Profile) -> bool:
    return profile.words[-1] == "id" or profile.name in sketch.key or has("document", profile.stem)
