"""A metric from its definition in words. Columns are multiplied row by row, and everything else after aggregating."""

import ast
import re
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from sqlglot import exp

from leadline.analysis.language import Say, read_words
from leadline.analysis.tokens import normalise, words_of
from leadline.contracts.errors import NotUnderstood
from leadline.contracts.modelling import MetricDefinition
from leadline.contracts.query import Filter, Query
from leadline.query.compile.sql import cast, constant, sql
from leadline.query.draft.naming import identifier
from leadline.query.parse.parser import parse
from leadline.query.problems import PHRASES
from leadline.query.project import Project
from leadline.query.semantic.model import Field, Ref, Table
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import MeasureSpec, MetricSpec, ModelSpec
from leadline.query.semantic.vocabulary import singular

_WORDS = read_words(Path(__file__).parent / "words.yaml")
_SIGNS = {sign: re.compile("|".join(patterns), re.IGNORECASE) for sign, patterns in _WORDS["operators"].items()}
_OPERATOR = re.compile(f"({'|'.join(pattern.pattern for pattern in _SIGNS.values())})", re.IGNORECASE)
_CONDITION = re.compile("|".join(_WORDS["conditions"]), re.IGNORECASE)
_NUMBER = re.compile(r"(\d+(?:\.\d+)?) ?(%?)")
_RATE = re.compile("|".join(_WORDS["rates"]), re.IGNORECASE)
_QUOTIENT = re.compile(r"[^*/]+/[^*/]*[^*/\d]")
_FORMULA = re.compile(r"[a-z_]\([\w.]+[,)(]")
_ROW_SQL = {
    ast.Mult: ":a * :b",
    ast.Div: ":a / nullif(:b, 0)",
    ast.Add: "coalesce(:a, 0) + coalesce(:b, 0)",
    ast.Sub: "coalesce(:a, 0) - coalesce(:b, 0)",
}


def spoken(text: str) -> str:
    """Equal for names that people would take for the same."""
    return "".join(singular(word) for word in words_of(text.replace("_", " ").replace(".", " ")) if word != "the")


def define(spec: ModelSpec, project: Project, request: MetricDefinition, say: Say) -> str:
    """Changes `spec`, and returns the metric's key."""
    key = _claim_name(spec, request.name)
    before = spec.metrics.get(key)
    formula, filters = _Definition(spec, project, request.name, say).read(request.definition.strip())
    kept = before.model_dump(include={"names", "short_names", "tags"}) if before else {"names": [request.name]}
    description, is_rate = request.description or "", _RATE.search(request.name) and _QUOTIENT.fullmatch(formula)
    spec.metrics[key] = MetricSpec(
        formula=formula,
        filters=[*filters, *request.filters],
        description=description,
        format="percent" if is_rate else None,
        **kept,
    )
    return key


def _claim_name(spec: ModelSpec, name: str) -> str:
    """The metric that is called so. One for which the name is only a synonym gives it up."""
    wanted = spoken(name)
    for key, metric in spec.metrics.items():
        names = Names.of(key, metric)
        if wanted in map(spoken, (key, names.label("en"), names.label("zh"))):
            return key
    for metric in spec.metrics.values():
        metric.names = [other for other in metric.names if spoken(other) != wanted]
        metric.short_names = [other for other in metric.short_names if spoken(other) != wanted]
    return identifier(name, spec.metrics)


@dataclass
class _Definition:
    spec: ModelSpec
    project: Project
    name: str
    say: Say
    phrases: list[str] = field(default_factory=list)
    function: str | None = None

    def read(self, text: str) -> tuple[str, list[Filter]]:
        if _FORMULA.search(text):
            return text, []
        text = normalise(text).rstrip(".。! ")
        body, condition = (*_CONDITION.split(text, 1), "")[:2]
        if self._measures(body) or not _OPERATOR.search(body):
            query = self._query(text)
            return query.metrics[0], query.filters
        for function, patterns in _WORDS["aggregates"].items():
            match = next(filter(None, (re.fullmatch(p, body, re.IGNORECASE) for p in patterns)), None)
            if match and self._is_product(self._tree(match[1])):
                body, self.function = match[1], function
        formula = ast.unparse(self._totals(self._tree(body)))
        if not condition:
            return formula, []
        # The condition is read as one on the first thing named, and without that thing's own conditions.
        first = self.phrases[0]
        subject = PHRASES[self.say.language]("max", field=first) if self._measures(first) else first
        own = self._query(subject).filters
        return formula, [test for test in self._query(f"{subject} {condition}").filters if test not in own]

    def _tree(self, text: str) -> ast.expr:
        """With `o0`, `o1` and so on for the phrases between the operators."""
        self.phrases, parts = [], []
        for at, part in enumerate(piece.strip() for piece in _OPERATOR.split(text)):
            if at % 2:
                parts.append(next(sign for sign, pattern in _SIGNS.items() if pattern.search(f" {part} ")))
            elif number := _NUMBER.fullmatch(part):
                parts.append(f"{Decimal(number[1]) / (100 if number[2] else 1):f}")
            elif part:
                parts.append(f"o{len(self.phrases)}")
                self.phrases.append(part)
        try:
            tree = ast.parse(" ".join(parts), mode="eval").body
        except (SyntaxError, RecursionError, MemoryError):
            raise NotUnderstood(self.say("bad_arithmetic")) from None
        allowed = (ast.BinOp, ast.Name, ast.Constant, ast.Load, *_ROW_SQL)
        if not self.phrases or len(parts) > 60 or not all(isinstance(node, allowed) for node in ast.walk(tree)):
            raise NotUnderstood(self.say("bad_arithmetic"))
        return tree

    def _phrases_in(self, node: ast.expr) -> list[str]:
        return [self.phrases[int(item.id[1:])] for item in ast.walk(node) if isinstance(item, ast.Name)]

    def _measures(self, phrase: str) -> dict[Table, Field]:
        """In each table, the measure that answers best to the name. A metric of that name comes before them all."""
        wanted, found = spoken(phrase), []
        for table in self.project.model.tables.values():
            owners = {"", *(spoken(name) for name, _ in table.names.spoken()), spoken(table.id)}
            for item in (item for item in table.fields.values() if item.measure):
                names = (*item.names.spoken(), (item.id, 0.0))
                found += [(cost, table, item) for name, cost in names if wanted in {o + spoken(name) for o in owners}]
        is_exact = any(cost == 0 for cost, *_ in found)
        if self.project.lexicon.metrics_called(phrase) and not is_exact:
            return {}
        return {table: item for _, table, item in sorted(found, key=lambda match: -match[0])}

    def _is_product(self, node: ast.expr) -> bool:
        """Whether it must be worked out for each row: quantity times price, or an amount divided by a rate."""
        if not isinstance(node, ast.BinOp) or not all(map(self._measures, self._phrases_in(node))):
            return False
        left, right = self._phrases_in(node.left), self._phrases_in(node.right)
        divisors = [item.measure for phrase in right for item in self._measures(phrase).values()]
        by_a_rate = isinstance(node.op, ast.Div) and any(item and item.aggregate == "average" for item in divisors)
        return bool(left and right and (isinstance(node.op, ast.Mult) or by_a_rate))

    def _totals(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Constant):
            return node
        if self._is_product(node):
            return ast.Name(self._row_measure(node))
        if isinstance(node, ast.BinOp):
            left, right = self._totals(node.left), self._totals(node.right)
            sides = [self._phrases_in(side) for side in (node.left, node.right)]
            if isinstance(node.op, ast.Mult) and all(sides) and any(map(self._measures, self._phrases_in(node))):
                raise NotUnderstood(self.say("column_times_total"))
            return ast.BinOp(left, node.op, right)
        [phrase] = self._phrases_in(node)
        query = self._query(phrase)
        if not query.filters:
            metric = query.metrics[0]
            return ast.Name(f"({metric})" if re.search(r"[-+*/]", metric) else metric)
        key = identifier(phrase, self.spec.metrics)
        self.spec.metrics[key] = MetricSpec(names=[phrase], formula=query.metrics[0], filters=query.filters)
        return ast.Name(key)

    def _row_measure(self, node: ast.expr) -> str:
        phrases = self._phrases_in(node)
        options = [self._measures(phrase) for phrase in phrases]
        tables = [table for table in options[0] if all(table in other for other in options)]
        if len(tables) != 1:
            labels = self.say.join((table.label(self.say.language) for table in tables), "or")
            raise NotUnderstood(
                self.say("which_table" if tables else "not_one_table", tables=labels, column=phrases[0])
            )
        table, fields = tables[0], {p: own[tables[0]] for p, own in zip(phrases, options, strict=True)}
        if repeated := next((item for item in fields.values() if item.measure and item.measure.repeats_within), None):
            raise NotUnderstood(self.say("repeated_column", column=Ref(table, (), repeated).label(self.say.language)))
        # Whole numbers would be divided without a remainder, and two of them could overflow.
        whole = [item for item in map(fields.get, phrases) if item and item.kind == "integer"]
        exact = whole if len(whole) > 1 or any(isinstance(item, ast.Div) for item in ast.walk(node)) else []
        values = {p: cast(f.expression.copy(), "numeric") if f in exact else f.expression for p, f in fields.items()}
        text, own = self._row_sql(node, values).sql("postgres"), self.spec.tables[table.id]
        key = next((key for key, measure in own.measures.items() if measure.sql == text), None)
        if key is None:
            key = identifier(f"{self.name} of row", [*own.dimensions, *own.measures, *own.joins])
            money = next((f.measure for f in fields.values() if f.measure and f.measure.format == "money"), None)
            like = money.model_dump(include={"format", "unit", "currency"}) if money else {}
            own.measures[key] = MeasureSpec(sql=text, **like)
        return f"{self.function or 'sum'}({table.id}.{key})"

    def _row_sql(self, node: ast.expr, values: dict[str, exp.Expr]) -> exp.Expr:
        if isinstance(node, ast.BinOp):
            left, right = self._row_sql(node.left, values), self._row_sql(node.right, values)
            return sql(_ROW_SQL[type(node.op)], a=left, b=right)
        if isinstance(node, ast.Constant):
            return cast(constant(Decimal(str(node.value))), "numeric")
        return values[self._phrases_in(node)[0]]

    def _query(self, phrase: str) -> Query:
        project = self.project
        parsed = parse(phrase, project.model, project.lexicon, project.model.clock(None))
        if len(parsed.best) > 1:
            options = self.say.join((checked.query.metrics[0] for checked in parsed.best if checked.metrics), "or")
            raise NotUnderstood(self.say("which_number", phrase=phrase, options=options))
        if not parsed.best:
            reason = parsed.problem.message(PHRASES[self.say.language]) if parsed.problem else ""
            raise NotUnderstood(f"{self.say('unknown_phrase', phrase=phrase)} {reason}".strip())
        query = parsed.best[0].query
        if len(query.metrics) != 1 or query != Query(metrics=query.metrics, filters=query.filters):
            raise NotUnderstood(self.say("not_one_number", phrase=phrase))
        return query
