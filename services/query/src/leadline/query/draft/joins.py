"""Joins: those that the database declares, and those that names suggest and the data bears out."""

from collections import defaultdict
from collections.abc import Iterator

from leadline.contracts.errors import DeadlineExceeded, SourceFailed
from leadline.query.draft.keys import PROBE_SECONDS, is_own, is_unique
from leadline.query.draft.naming import Words, identifier, in_singular, is_a, phrase
from leadline.query.draft.sketch import Profile, Sketch
from leadline.query.semantic.schema import JoinSpec
from leadline.query.sources.postgres import Source
from leadline.query.sources.probes import share_matched

_ENOUGH_MATCHED = 0.8
"""Real data has orphans."""


class Joiner:
    def __init__(self, sketches: list[Sketch], source: Source, by_header: bool) -> None:
        self._source = source
        self._people = [
            item for item in sketches if by_header and len(item.words) == 1 and is_a("people", item.words[0])
        ]
        self._by_header: dict[Words, list[Sketch]] = defaultdict(list)
        self._by_relation = {(item.relation.schema_name, item.relation.name): item for item in sketches}
        self._by_name: dict[Words, list[Sketch]] = defaultdict(list)
        self._by_key: dict[str, list[Sketch]] = defaultdict(list)
        for sketch in sketches:
            self._by_name[sketch.words].append(sketch)
            for profile in (item for item in sketch.columns if by_header and item.is_unique):
                self._by_header[profile.words].append(sketch)
            key = sketch.column(sketch.key[0]) if len(sketch.key) == 1 else None
            if key and key.stem:
                self._by_key[key.name.lower()].append(sketch)

    def add_declared(self, sketch: Sketch) -> None:
        for key in sketch.relation.foreign_keys:
            if target := self._by_relation.get((key.schema_name, key.table)):
                _add(sketch, target, key.columns)

    async def add_inferred(self, sketch: Sketch) -> None:
        for profile in sketch.columns:
            if profile.sql or profile.name in sketch.join_columns or profile.kind not in ("integer", "decimal", "text"):
                continue
            for target, column in self._suggested(sketch, profile):
                if await self._holds(sketch, profile, target, column):
                    _add(sketch, target, {profile.name: column.name})
                    break

    def _suggested(self, sketch: Sketch, profile: Profile) -> Iterator[tuple[Sketch, Profile]]:
        """The likeliest first: the longest match of names, a table before a view, and the same schema."""
        suffix = profile.words[-1] if profile.is_id or is_a("name", profile.words[-1]) else None
        stem = in_singular(profile.stem if profile.is_id else profile.words[:-1] if suffix else profile.words)
        # A bare number is a reference only under the table's very name: `total_orders` is not one.
        endings = [stem[start:] for start in range(len(stem) if suffix else 1)]
        by_name = [self._by_name.get(ending, []) for ending in endings if suffix or stem == profile.words]
        # One export's `user_id` is another's customer.
        alike = self._people if suffix and not any(by_name) and len(stem) == 1 and is_a("people", stem[0]) else []
        for targets in (*by_name, self._by_key.get(profile.name.lower(), []), alike if len(alike) == 1 else []):
            schema = sketch.relation.schema_name
            for target in sorted(targets, key=lambda t: (t.relation.is_view, t.relation.schema_name != schema)):
                if target is sketch and is_own(sketch, profile):
                    continue
                if sketch.key == [profile.name] and is_own(sketch, profile) and len(stem) >= len(sketch.words):
                    continue
                if target.relation.is_view and not sketch.relation.is_view and target.words not in endings:
                    continue
                own = [c for c in target.columns if is_own(target, c) and c.words[-1] == (suffix or "name")]
                key = [target.column(target.key[0])] if len(target.key) == 1 and suffix != "name" else []
                for column in dict.fromkeys((*own, *key)):
                    if column and column is not profile:
                        yield target, column
        yield from self._same_header(sketch, profile)

    def _same_header(self, sketch: Sketch, profile: Profile) -> Iterator[tuple[Sketch, Profile]]:
        """Files are named freely, but a list of stores still begins with the `Store` that the sales repeat."""
        if not profile.stem or profile.kind == "decimal" or len(profile.distinct) == len(profile.present):
            return
        for target in self._by_header.get(profile.words, []):
            column = next(item for item in target.columns if item.words == profile.words)
            if target is not sketch and (column.is_id or column is target.columns[0]):
                yield target, column

    async def _holds(self, sketch: Sketch, profile: Profile, target: Sketch, column: Profile) -> bool:
        if target.key != [column.name] and not await is_unique(target, column, self._source):
            return False
        try:
            share = await share_matched(
                self._source, sketch.relation, profile.name, target.relation, column.name, PROBE_SECONDS
            )
        except (DeadlineExceeded, SourceFailed):
            return False
        # With no values yet, there is only the name to go by.
        return share >= _ENOUGH_MATCHED if share is not None else profile.is_id and profile.kind == column.kind


def _add(sketch: Sketch, target: Sketch, columns: dict[str, str]) -> None:
    if any(join.table == target.id and join.columns == columns for join in sketch.joins.values()):
        return
    own = [profile for name in columns if (profile := sketch.column(name))]
    words = target.words
    if len(own) == 1:
        stem = own[0].words[:-1] if is_a("name", own[0].words[-1]) else own[0].stem
        key = target.column(columns[own[0].name])
        # `cid` or `uid` is only the target's key by another name, and no role.
        if stem and not (key and key.words == own[0].words):
            words = stem if in_singular(stem) != target.words else target.words
    taken = [
        *sketch.joins,
        *(identifier(profile.name, []) for profile in sketch.columns if profile not in own),
    ]
    join_id = identifier(phrase(words), taken)
    # `origin_airport` is also "origin".
    role = words[: -len(target.words)] if words[-len(target.words) :] == target.words else ()
    sketch.joins[join_id] = JoinSpec(
        table=target.id,
        columns=columns,
        names=[] if join_id.replace("_", " ") == phrase(words) else [phrase(words)],
        short_names=[phrase(role)] if role and not is_a("calendar", target.words[-1]) else [],
    )
