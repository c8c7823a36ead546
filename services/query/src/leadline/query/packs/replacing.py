"""Making room for a pack, so that each of its words means one thing."""

import re
from collections.abc import Iterator, Sequence

from leadline.analysis.language import Say
from leadline.query.compile.resolver import tables_of
from leadline.query.packs.definitions import Pack, spaced
from leadline.query.packs.metrics import Maker
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import MetricSpec, ModelSpec


def remove_pack(spec: ModelSpec, pack: Pack, drafts: dict[str, MetricSpec]) -> None:
    """Whatever applying it added before. A drafted metric that it changed is as it was drafted."""
    own = re.compile(rf"{pack.cohort.table}(_\d+)?")
    gone = {name for name, table in spec.tables.items() if table.first_of and own.fullmatch(name)}
    spec.tables = {name: table for name, table in spec.tables.items() if name not in gone}
    metrics = {name: drafts.get(name) if pack.tag in item.tags else item for name, item in spec.metrics.items()}
    spec.metrics = {name: item.model_copy(deep=True) for name, item in metrics.items() if item}
    spec.segments = {name: item for name, item in spec.segments.items() if not name.startswith(pack.prefix)}
    spec.examples = [text for text in spec.examples if all(text not in texts for texts in pack.examples.values())]
    for table in spec.tables.values():
        table.joins = {name: join for name, join in table.joins.items() if join.table not in gone}
        table.measures = {name: item for name, item in table.measures.items() if not name.startswith(pack.prefix)}


def make_room(maker: Maker, drafted: set[str]) -> Iterator[str]:
    """Yields a note for each of the user's own metrics that has to give way."""
    filtering, spec, say = maker.filtering, maker.filtering.spec, maker.filtering.say
    taken = {spaced(name) for item in maker.made.values() for name in item.names}
    meant = {spaced(name) for item in maker.pack.metrics.values() for name in item.names}
    for key, metric in list(spec.metrics.items()):
        shared = [name for name in Names.of(key, metric).full if spaced(name) in taken]
        if key in maker.made:
            del spec.metrics[key]
            yield from [] if key in drafted else [say("replaced", name=key)]
        elif key in drafted and meant & set(map(spaced, (*metric.names, *metric.short_names))):
            # The revenue of an order's lines is what answers "revenue by product", so it leaves out the same rows.
            [table, *more] = tables_of(filtering.model, key) if key in filtering.model.metrics else [None]
            is_rival = more or meant & set(map(spaced, metric.names)) or table in maker.tables.values()
            if is_rival or table is None or not filtering.covers(table):
                _retire(spec, key, say)
            else:
                metric.filters, sentences = filtering.of(table, "sales")
                metric.description, metric.time = say("space").join(sentences), maker.time_for(table)
                metric.tags = [maker.pack.tag]
        elif shared:
            _give_way(key, metric, shared, say)
            yield say("renamed", name=key, names=say.join(shared))


def _give_way(key: str, metric: MetricSpec, shared: Sequence[str], say: Say) -> None:
    """With no name left, its key would be its name again."""
    names = Names.of(key, metric).full
    metric.names = [name for name in names if name not in shared] or [say("earlier", name=names[0])]


def _retire(spec: ModelSpec, key: str, say: Say) -> None:
    """One that another metric is made of stays, under another name."""
    others = (item.model_dump_json(include={"formula", "ltv"}) for name, item in spec.metrics.items() if name != key)
    if any(key in re.findall(r"\w+", text) for text in others):
        metric = spec.metrics[key]
        _give_way(key, metric, Names.of(key, metric).full, say)
        metric.short_names = []
    else:
        del spec.metrics[key]
