"""How many rows or labels a number may be counting. A limit is never how many there are."""

from collections.abc import Iterator
from itertools import groupby

from leadline.analysis.prose.clauses import Sentence, sign_of
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.names import Stems, stems_of
from leadline.analysis.prose.scopes import TIME, Scope, axes_of
from leadline.analysis.prose.tables import Metric, Table


def columns_named(table: Table, said: Stems) -> list[int]:
    return [at for at in table.groups if said & stems_of(table.info[at].label)]


def lists_them(table: Table, said: Stems) -> bool:
    """Whether each row is one of these things."""
    query = table.result.query
    return bool(query and query.rows_of and said & stems_of(f"{query.rows_of} {table.result.understood.text}"))


def counts(sentence: Sentence, number: Mark, scope: Scope, metrics: list[Metric]) -> Iterator[int]:
    table, counted = scope.table, sentence.counted(number)
    nouns = (
        [counted]
        if counted.has("noun", "rows")
        else [n for n in sentence.beside(number, "noun") if n.at < number.at][-1:]
    )
    said = nouns[0].stems if nouns else Stems()
    columns = [] if lists_them(table, said) else columns_named(table, said)
    if "day" in said:
        yield from ((days[1] - days[0]).days + 1 for days in table.periods if days)
    is_of_another_thing = said and not columns and not lists_them(table, said)
    if is_of_another_thing and (counted.has("noun") or not counted.has("word", "of")):
        return
    if not (
        said
        or counted.has("word", "of", "rows", "counters", "up", "down")
        or sentence.says(number, "shown", "rows", "word")
        or sentence.touching(number).has("definite")
    ):
        return
    named = axes_of(table, sentence.marks)
    yield from (len({mark.label for mark in named[at]}) for at in columns or table.groups if len(named.get(at, ())) > 1)
    if direction := next(iter(sentence.beside(number, "up", "down")), None):
        yield from _moved(scope, metrics, sign_of(direction))
        is_the_whole = sentence.before(number).has("of", "total", "all") or sentence.touching(number).has("definite")
        if not is_the_whole:
            return
    is_shown = sentence.says(number, "shown") or (sentence.touching(number).has("definite") and not said)
    if not table.is_cut or (is_shown and not sentence.says(number, "total")):
        # "The lowest of the four cities" counts them all, though it is about one.
        among = next(filter(None, (scope.without(at) for at in columns if at in scope.named)), scope)
        rows = [table.result.rows[row] for row in among.rows]
        yield from [len({row[at] for row in rows}) for at in columns] or [len(rows)]
    if table.count is not None and len(scope.rows) == len(table.rows) and (not columns or len(table.groups) == 1):
        yield table.count


def _moved(scope: Scope, metrics: list[Metric], sign: int) -> Iterator[int]:
    for metric in metrics:
        if metric.change and not scope.table.is_cut:
            yield sum(value * sign > 0 for value in scope.table.values(metric.change, scope.rows))
        elif whole := scope.without(TIME):
            moves = [step * sign > 0 for step in whole.steps(metric)]
            yield from (len(list(streak)) for has_moved, streak in groupby(moves) if has_moved)
