"""Whether "rose", "lower than" and "highest" are true of the rows that a clause names."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from leadline.analysis.prose.assertions import metrics_of
from leadline.analysis.prose.clauses import DIRECTIONS, Sentence, sign_of
from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.figures import Figures
from leadline.analysis.prose.literals import from_and_to, value_of
from leadline.analysis.prose.marks import Mark, mark_of
from leadline.analysis.prose.relative import looks_back
from leadline.analysis.prose.scopes import TIME, Scope, locate, scopes_of
from leadline.analysis.prose.tables import Metric
from leadline.analysis.tokens import words_of

_FLAT = Decimal("0.03")
_STEP = re.compile(r"\(\d+\)$")


def is_contradicted(evidence: Evidence, sentence: Sentence, mark: Mark) -> bool:
    """If some result speaks to the claim and none agrees with it, or if it tells of a move that none can show."""
    if sentence.says(mark, "hedge") or sentence.marks[-1].text == "?":
        return False
    is_denied = any(0 < mark.at - other.at <= 4 for other in sentence.beside(mark, "not"))
    if not is_denied and _is_copied(evidence, sentence):
        return False
    is_direction, tables = mark.has("flat", *DIRECTIONS), evidence.tables.values()
    if tables and not all(any(looks_back(table, days) for table in tables) for days in sentence.shifts(mark)):
        return not _is_in_a_text(evidence, mark)
    if is_direction and _has_a_signed_number(sentence, mark):
        return False
    pair = from_and_to(sentence, mark) if is_direction and not is_denied and sign_of(mark) else None
    if pair and not sentence.says(mark, "steady"):
        return (pair[0] - pair[1]) * sign_of(mark) <= 0 and not mark.has("better")
    if is_direction and not is_denied and _is_a_finding(evidence, sentence, mark):
        return False
    names = sentence.metrics(mark)
    for name in sentence.coordinated(names[0]) if len(names) == 1 else [None]:
        verdicts = [
            verdict != is_denied
            for table in tables
            for metric in (
                evidence.names.metrics(table, name.stems) if name else metrics_of(evidence, sentence, mark, table)
            )
            for scope in scopes_of(sentence, mark, table)
            for verdict in (_direction if is_direction else _order if mark.has("ordered") else _rank)(
                sentence, mark, scope, metric
            )
        ]
        if verdicts and not any(verdicts):
            return True
    return not (is_denied or pair) and _is_unfounded(evidence, sentence, mark)


def _is_unfounded(evidence: Evidence, sentence: Sentence, mark: Mark) -> bool:
    """As "revenue rose to 500" is, where the only result with revenue has one period."""
    says_how_far = any(sentence.role(number).side == "later" for number in sentence.beside(mark, "number"))
    if not (mark.has("up", "down") and (says_how_far or sentence.says(mark, "date"))) or sentence.says(mark, "quote"):
        return False
    found = [(t, metric) for t in evidence.tables.values() for metric in metrics_of(evidence, sentence, mark, t)]
    # Retention falls from age to age, and a funnel from step to step.
    has_a_course = any(not table.only_period or _STEP.search(metric.name) for table, metric in found)
    return len({table for table, _ in found}) == 1 and not has_a_course and not _is_in_a_text(evidence, mark)


def _is_in_a_text(evidence: Evidence, mark: Mark) -> bool:
    return any(mark.text.lower() in text.folded for text in evidence.texts if not text.is_a_question)


def _is_copied(evidence: Evidence, sentence: Sentence) -> bool:
    """A finding, word for word."""
    words = words_of(" ".join(mark.text for mark in sentence.marks))
    return any(text.is_a_finding and words == words_of(text.folded) for text in evidence.texts)


def _is_a_finding(evidence: Evidence, sentence: Sentence, direction: Mark) -> bool:
    """An analysis knows of moves that its table does not show, such as the usual one between two weekdays."""
    sign = sign_of(direction)
    return any(
        sign == sign_of(stated.role.direction) != 0 and stated.is_told(sentence, mark, mark.amount, sign)
        for mark in sentence.beside(direction, "number")
        if mark.amount and sentence.role(mark).direction is direction
        for stated in evidence.findings
    )


def _has_a_signed_number(sentence: Sentence, direction: Mark) -> bool:
    """To say "growth was -5%" is not to say that anything grew."""
    numbers = (mark for mark in sentence.beside(direction, "number") if sentence.role(mark).direction is direction)
    return direction.has("signed") and any(mark.cited or (mark.amount and mark.amount.sign) for mark in numbers)


def _each(scope: Scope) -> list[Scope]:
    """What is said of "Android and iOS" is said of each."""
    lists = [(axis, marks) for axis, marks in scope.named.items() if len(marks) > 1]
    parts = [scope.instead(axis, [mark]) for axis, marks in lists[:1] for mark in marks]
    return [part for part in parts if part] or [scope]


def _direction(sentence: Sentence, mark: Mark, scope: Scope, metric: Metric) -> Iterator[bool]:
    table, is_together = scope.table, sentence.says(mark, "total") and not sentence.says(mark, "each")
    parts = [scope] if is_together else _each(scope)
    if not scope.is_labelled and set(table.groups) - {table.time}:
        is_of_a_row = any(other.label for other in sentence.marks + sentence.carried)
        if sentence.says(mark, "each", "all") and table.time is None and not sentence.says(mark, "not"):
            parts = [scope.with_rows([row]) for row in scope.rows]
        elif not is_together and (is_of_a_row or sentence.says(mark, "word", "number", "highest", "lowest")):
            # It may be about a row that the results call by another name.
            return
    verdicts = [list(_courses(sentence, mark, part, metric)) for part in parts]
    if all(verdicts):
        yield all(map(any, verdicts))


def _courses(sentence: Sentence, mark: Mark, scope: Scope, metric: Metric) -> Iterator[bool]:
    figures, sign = Figures(sentence, mark, scope, metric), sign_of(mark)
    pairs = figures.against_others(mark)
    if pairs is None and mark.has("more", "less"):
        # "Above the target of 4,800" is measured against that number, and "higher" alone against nothing.
        numbers = [m for m in sentence.beside(mark, "number") if m.at > mark.at and sentence.role(m).is_level]
        level, base = scope.level(metric, scope.period or 0), value_of(numbers[0]) if numbers else None
        if level is not None and base is not None and sentence.says(mark, "quote") and sentence.says(mark, "than"):
            pairs = [(level, base)]
        elif not any(
            cue.has("relative") or not cue.has("than") for cue in sentence.beside(mark, "earlier", "relative")
        ):
            return
    if pairs is None:
        pairs = figures.over_time()
        if metric.is_delta and (change := scope.level(metric)) is not None:
            yield change * sign > 0 if sign else not change
            return
        if sentence.says(mark, "steady") and (steps := scope.steps(metric)):
            yield all(step * sign > 0 for step in steps)
            return
        if sentence.says(mark, "passing", "highest", "lowest", "number"):
            yield from (step * sign > 0 for step in scope.steps(metric))
    for value, base in pairs:
        yield (value - base) * sign > 0 if sign else abs(value - base) <= abs(base) * _FLAT


def _order(sentence: Sentence, mark: Mark, scope: Scope, metric: Metric) -> Iterator[bool]:
    """With numbers, it only pairs each with its label."""
    levels = [level for part in _each(scope) if (level := part.level(metric, part.period or 0)) is not None]
    if len(levels) > 1 and not any(other.has("number", "change", "up", "down") for other in sentence.marks):
        yield levels == sorted(levels, reverse=not any(other.has("ascending") for other in sentence.marks))


def _places(sentence: Sentence, mark: Mark, size: int) -> range | None:
    """The places that a claim allows each of `size` things, counted from 1."""
    place = next((other for other in sentence.beside(mark, "place") if abs(other.at - mark.at) <= 3), None)
    if mark.has("top"):
        return range(1, mark.count + 1)
    if mark.has("next"):
        follows_the_top = any(other.has("highest") for other in sentence.clauses[mark.clause - 1] + sentence.clauses[0])
        return range(2, size + 2) if follows_the_top else None
    if place and (mark.has("placed") or place.at < mark.at):
        return range(place.count, place.count + size)
    return None if mark.has("placed") else range(1, size + 1)


def _rank(sentence: Sentence, mark: Mark, scope: Scope, metric: Metric) -> Iterator[bool]:
    table, scope = scope.table, _with_the_cited_row(sentence, mark, scope)
    if mark.has("top") and sentence.says(mark, "number"):
        return
    direction = next(iter(sentence.beside(mark, "up", "down")), None)
    is_of_change = bool(direction or sentence.says(mark, "change"))
    order = (-1 if mark.has("lowest", "bottom") else 1) * (sign_of(direction) or 1)
    is_among_these = any(other.has("shown") and other is not mark for other in sentence.marks)
    for axis, marks in scope.named.items():
        places, whole = _places(sentence, mark, len(marks)), scope.without(axis)
        if places is None or whole is None or not _is_ranked(sentence, mark, scope, axis):
            continue
        peers, rows = whole.by(axis), set(scope.rows)
        own = [at for at, peer in enumerate(peers) if peer.rows[0] in rows]
        measures = list(_measures(peers, metric, axis, is_of_change))
        if is_of_change and not direction:
            # "The largest change" is said both of the signed value and of its size.
            measures += [(column, [value and abs(value) for value in values]) for column, values in measures]
        if table.result.findings and not direction:
            # An analysis calls "largest" the parts that moved the most, either way.
            moves = _measures(peers, metric, axis, is_of_change=True)
            measures += [(column, [value and abs(value) for value in values]) for column, values in moves]
        for column, sizes in measures:
            mine = [size * order for at in own if (size := sizes[at]) is not None]
            ranks = [1 + sum(size is not None and size * order > each for size in sizes) for each in mine]
            if ranks:
                yield (is_among_these or table.is_ranked(column, order > 0)) and all(rank in places for rank in ranks)


def _with_the_cited_row(sentence: Sentence, mark: Mark, scope: Scope) -> Scope:
    """In "the highest was {r1.2.revenue}", only the citation says which row is meant."""
    table = scope.table
    rows = {m.cited.row for m in sentence.beside(mark, "number") if m.cited and m.cited.table is table}
    if len(scope.rows) == 1 or len(rows) != 1 or (row := rows.pop()) is None:
        return scope
    cells = {
        TIME if at == table.time else at: replace(mark_of(table, row, at), clause=mark.clause) for at in table.groups
    }
    return locate(table, {axis: [cell] for axis, cell in cells.items() if not cell.has("word")} | scope.named) or scope


def _is_ranked(sentence: Sentence, mark: Mark, scope: Scope, axis: int) -> bool:
    """Whether what is named on an axis is what the claim ranks, and not its setting or another clause's subject."""
    marks = scope.named[axis]
    if axis == TIME and (scope.table.time is None or len(scope.by(TIME)) != len(marks) or mark.has("top")):
        return False
    return marks[0].clause >= mark.clause or not (sentence.says(marks[0], "number") and sentence.says(mark, "number"))


def _measures(
    peers: list[Scope], metric: Metric, axis: int, is_of_change: bool
) -> Iterator[tuple[int, list[Decimal | None]]]:
    """Each thing that the peers may be ranked by, with the column that it comes from."""
    column = metric.periods[min(peers[0].period or 0, len(metric.periods) - 1)]
    levels = [peer.value(column) for peer in peers]
    if not is_of_change or metric.is_delta:
        yield column, levels
    elif metric.change is not None:
        yield from ((at, [peer.value(at) for peer in peers]) for at in (metric.change, metric.rate) if at)
    elif axis == TIME:
        steps = list(zip(levels, [None, *levels], strict=False))
        yield column, [now - before if now is not None and before is not None else None for now, before in steps]
        yield column, [now / before if now is not None and before else None for now, before in steps]
