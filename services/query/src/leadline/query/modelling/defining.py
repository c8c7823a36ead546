"""A metric from its definition in words. Columns are multiplied row by row, and everything else after aggregating."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from sqlglot import exp

from leadline.analysis.expressions import expression_in
from leadline.analysis.language import Say, read_words
from leadline.analysis.tokens import normalise, words_of
from leadline.contracts.errors import NotUnderstood
from leadline.contracts.modelling import MetricDefinition
from leadline.contracts.query import Filter, Query
from leadline.query.compile.formulas import Aggregate, Arithmetic, Formula, aggregates_in, core, format_of
from leadline.query.compile.resolver import resolve_metric, tables_of
from leadline.query.compile.sql import cast, constant, sql
from leadline.query.draft.naming import identifier
from leadline.query.modelling.redefining import build_on
from leadline.query.parse.parser import parse
from leadline.query.problems import PHRASES, Problem
from leadline.query.project import Project
from leadline.query.semantic.model import Field, Ref, Table
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import MeasureSpec, MetricSpec, ModelSpec
from leadline.query.semantic.vocabulary import singular

_WORDS = read_words(Path(__file__).parent / "words.yaml")
_SIGNS = {sign: re.compile("|".join(patterns), re.IGNORECASE) for sign, patterns in _WORDS["operators"].items()}
_OPERATOR = re.compile(f"({'|'.join(pattern.pattern for pattern in _SIGNS.values())})", re.IGNORECASE)
_CONDITION = re.compile("|".join(_WORDS["conditions"]), re.IGNORECASE)
_NUMBER = re.compile(
    rf"((?:[1-9]\d{{0,2}}(?:,\d{{3}})+|\d+)(?:\.\d+)?) ?({'|'.join(_WORDS['percent'])})?", re.IGNORECASE
)
_RATE = re.compile("|".join(_WORDS["rates"]), re.IGNORECASE)
_QUOTIENT = re.compile(r"[^*/]+/[^*/]*[^*/\d]")
_FORMULA = re.compile(r"[a-z_]\([\w.]+[,)(]")
_SIGN_OF = {ast.Mult: "*", ast.Div: "/", ast.Add: "+", ast.Sub: "-"}
_ROW_SQL = {
    ast.Mult: ":a * :b",
    ast.Div: ":a / nullif(:b, 0)",
    ast.Add: "coalesce(:a, 0) + coalesce(:b, 0)",
    ast.Sub: "coalesce(:a, 0) - coalesce(:b, 0)",
}


def spoken(text: str) -> str:
    """Equal for names that people would take for the same."""
    return "".join(singular(word) for word in words_of(text.replace("_", " ").replace(".", " ")) if word != "the")


def _match(kind: str, text: str) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(pattern, text, re.IGNORECASE) for pattern in _WORDS[kind])), None)


def define(spec: ModelSpec, project: Project, request: MetricDefinition, say: Say) -> str:
    """Changes `spec`, and returns the metric's key."""
    key = _claim_name(spec, request.name)
    before, known = spec.metrics.get(key), set(spec.metrics)
    definition = _Definition(spec, project, request.name, say)
    formula, filters = definition.read(request.definition.strip())
    if before and formula == key:
        changes = {"filters": [*before.filters, *filters, *request.filters], "description": request.description or ""}
        spec.metrics[key] = before.model_copy(update=changes)
        return key
    kept = before.model_dump(include={"names", "short_names", "tags"}) if before else {"names": [request.name]}
    description, is_rate = request.description or "", _RATE.search(request.name) and definition.is_a_share(formula)
    spec.metrics[key] = MetricSpec(
        formula=formula,
        filters=[*filters, *request.filters],
        description=description,
        format="percent" if is_rate else None,
        **kept,
    )
    if before:
        build_on(before, key, [key, *(spec.metrics.keys() - known)], spec, say)
    return key


def _degree(formula: Formula) -> int | None:
    """1 for what grows with the rows, as a total does, 0 for an average or a rate, and None for a plain number."""
    if isinstance(formula, Decimal):
        return None
    if isinstance(formula, Aggregate):
        return int(formula.function not in ("avg", "min", "max", "median", "percentile"))
    if isinstance(formula, Arithmetic):
        return _combined(formula.operator, _degree(formula.left), _degree(formula.right))
    return _degree(formula.formula)


def _combined(sign: str, left: int | None, right: int | None) -> int | None:
    if right is None or sign in "+-":
        return right if left is None else left
    return (left or 0) + (right if sign == "*" else -right)


def _unit(formula: Formula) -> object:
    """What its values are in, if that is known."""
    if (shown := format_of(formula)) != ("number", None):
        return shown
    counts = (
        part.function.startswith("count") or (part.of.field and part.of.field.kind == "integer")
        for part in aggregates_in(formula)
    )
    return "count" if all(counts) else None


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
    _like: dict[str, str] = field(default_factory=dict)
    """For each metric and measure that was made on the way, one of the same unit that the model has already."""

    def read(self, text: str) -> tuple[str, list[Filter]]:
        if _FORMULA.search(text):
            return text, []
        text = normalise(text).rstrip(".。! ")
        body, condition = (*_CONDITION.split(text, 1), "")[:2]
        if (without := _match("without", condition)) and self._is_named(without[1]):
            raise NotUnderstood(self.say("without_a_number", phrase=without[1]))
        if self._is_named(body) or (not _OPERATOR.search(body) and self._terms(body) == ["o0"]):
            query = self._query(text)
            return query.metrics[0], query.filters
        for function, patterns in _WORDS["aggregates"].items():
            match = next(filter(None, (re.fullmatch(p, body, re.IGNORECASE) for p in patterns)), None)
            if match and self._is_of_rows(match[1], function):
                body, self.function = match[1], function
        tree = self._tree(body)
        formula = self._row_measure(tree, self.function) if self.function else ast.unparse(self._totals(tree)[0])
        if not condition:
            return formula, []
        # The condition is read as one on the first thing named, and without that thing's own conditions.
        first = self.phrases[0]
        subject = PHRASES[self.say.language]("max", field=first) if self._measures(first) else first
        own = self._query(subject).filters
        return formula, [test for test in self._query(f"{subject} {condition}").filters if test not in own]

    def is_a_share(self, formula: str) -> bool:
        """Whether it divides a count by a count, or amounts of one unit. A nightly rate does neither."""
        if not _QUOTIENT.fullmatch(formula):
            return False
        with suppress(Problem):
            known = re.sub(r"[\w.]+", lambda name: self._like.get(name[0], name[0]), formula)
            if isinstance(node := core(resolve_metric(self.project.model, known)), Arithmetic):
                return _unit(node.left) == _unit(node.right) is not None
        return False

    def _tree(self, text: str) -> ast.expr:
        """With `o0`, `o1` and so on for the phrases between the operators."""
        self.phrases, parts = [], []
        for at, part in enumerate(piece.strip() for piece in _OPERATOR.split(text)):
            if at % 2:
                parts.append(next(sign for sign, pattern in _SIGNS.items() if pattern.search(f" {part} ")))
            elif part:
                parts += self._terms(part)
        source = " ".join(parts)
        try:
            tree = expression_in(source).body
        except (SyntaxError, RecursionError, MemoryError):
            raise NotUnderstood(self.say("bad_arithmetic")) from None
        allowed = (ast.BinOp, ast.Name, ast.Constant, ast.Load, *_ROW_SQL)
        if not self.phrases or len(parts) > 60 or not all(isinstance(node, allowed) for node in ast.walk(tree)):
            raise NotUnderstood(self.say("bad_arithmetic"))
        for node in reversed(list(ast.walk(tree))):
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
                self._scale_by_percent(node, source)
        return tree

    def _terms(self, phrase: str) -> list[str]:
        """What stands between two operators. A percentage is written with an exponent, which marks it as one."""
        if number := _NUMBER.fullmatch(phrase):
            return [f"{Decimal(number[1].replace(',', '')):f}{'e-2' if number[2] else ''}"]
        if not self._is_named(phrase):
            if (of := _match("parts", phrase)) and _NUMBER.fullmatch(of["part"]):
                part = self._terms(of["part"])
                return ["(", *part, "*", *self._terms(of["whole"]), ")"] if of["whole"] else [*part, "*"]
            if (per := _match("per", phrase)) and self._is_named(per["each"]):
                return ["(", *self._terms(per["whole"]), "/", *self._terms(per["each"]), ")"]
        self.phrases.append(phrase)
        return [f"o{len(self.phrases) - 1}"]

    def _scale_by_percent(self, node: ast.BinOp, source: str) -> None:
        """Makes "revenue plus 20%" revenue times 1.2."""
        for side, base in ((node.right, node.left), (node.left, node.right)):
            if not (isinstance(side, ast.Constant) and self._phrases_in(base)):
                continue
            percent, is_percent, _ = source[side.col_offset : side.end_col_offset].partition("e-2")
            if not is_percent:
                continue
            is_sum = isinstance(base, ast.BinOp) and isinstance(base.op, ast.Add | ast.Sub)
            is_open_sum = is_sum and base.col_offset == node.col_offset
            if side is node.left or is_open_sum or self._is_rate(base):
                raise NotUnderstood(self.say("percent_of_what", percent=percent))
            factor = 1 + Decimal(percent) / (100 if isinstance(node.op, ast.Add) else -100)
            node.op, node.right = ast.Mult(), ast.Constant(float(factor))

    def _is_rate(self, node: ast.expr) -> bool:
        """Whether a percentage added to it might be meant as points."""
        if isinstance(node, ast.BinOp):
            is_quotient = isinstance(node.op, ast.Div) and bool(self._phrases_in(node.right))
            return is_quotient or all(self._is_rate(side) for side in (node.left, node.right))
        formulas = [resolve_metric(self.project.model, self._query(one).metrics[0]) for one in self._phrases_in(node)]
        return all(_degree(formula) == 0 and format_of(formula)[0] != "money" for formula in formulas)

    def _is_named(self, phrase: str) -> bool:
        is_words = not re.search(r"[-+*/%]", phrase)
        return bool(self._measures(phrase) or (is_words and self.project.lexicon.metrics_called(phrase)))

    def _is_of_rows(self, text: str, function: str) -> bool:
        """Whether "the average of" this is that of a value for each row."""
        tree = self._tree(text)
        is_bracketed = re.fullmatch(r"\([^()]*\)", text) and isinstance(tree, ast.BinOp)
        # An average over a total would shrink as rows are added.
        is_quotient = function != "sum" and isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Div)
        return self._is_product(tree) or bool((is_bracketed or is_quotient) and all(map(self._measures, self.phrases)))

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
        by_a_rate = isinstance(node.op, ast.Div) and all(map(self._is_averaged, right))
        return bool(left and right and (isinstance(node.op, ast.Mult) or by_a_rate))

    def _is_averaged(self, phrase: str) -> bool:
        return any(item.measure and item.measure.aggregate == "average" for item in self._measures(phrase).values())

    def _totals(self, node: ast.expr) -> tuple[ast.expr, int | None]:
        """The formula, and its degree."""
        if isinstance(node, ast.Constant):
            return node, None
        if isinstance(node, ast.BinOp) and self._is_product(node):
            # One price over another does not add up, any more than they do.
            is_mean = isinstance(node.op, ast.Div) and all(map(self._is_averaged, self._phrases_in(node)))
            return ast.Name(self._row_measure(node, "avg" if is_mean else "sum")), int(not is_mean)
        if isinstance(node, ast.BinOp):
            (left, one), (right, other) = self._totals(node.left), self._totals(node.right)
            sides = [self._phrases_in(side) for side in (node.left, node.right)]
            if isinstance(node.op, ast.Mult) and all(sides) and any(map(self._measures, self._phrases_in(node))):
                raise NotUnderstood(self.say("column_times_total"))
            sign = _SIGN_OF[type(node.op)]
            if sign in "+-" and one is not None and other is not None and one != other:
                total, average = (self._worded(side) for side in (node.left, node.right)[:: 1 if one > other else -1])
                raise NotUnderstood(self.say("total_and_average", total=total, average=average))
            return ast.BinOp(left, node.op, right), _combined(sign, one, other)
        [phrase] = self._phrases_in(node)
        query = self._query(phrase)
        metric = query.metrics[0]
        degree = _degree(resolve_metric(self.project.model, metric))
        if not query.filters:
            return ast.Name(f"({metric})" if re.search(r"[-+*/]", metric) else metric), degree
        key = identifier(phrase, self.spec.metrics)
        self.spec.metrics[key] = MetricSpec(names=[phrase], formula=metric, filters=query.filters)
        self._like[key] = f"({metric})"
        return ast.Name(key), degree

    def _worded(self, node: ast.expr) -> str:
        return re.sub(r"o(\d+)", lambda name: self.phrases[int(name[1])], ast.unparse(node))

    def _row_measure(self, node: ast.expr, function: str) -> str:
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
            money = next((f for f in fields.values() if f.measure and f.measure.format == "money"), None)
            like = money.measure.model_dump(include={"format", "unit", "currency"}) if money and money.measure else {}
            own.measures[key] = MeasureSpec(sql=text, **like)
            self._like |= {f"{table.id}.{key}": f"{table.id}.{money.id}"} if money else {}
        return f"{function}({table.id}.{key})"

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
            if query := self._excluding(phrase):
                return query
            reason = parsed.problem.message(PHRASES[self.say.language]) if parsed.problem else ""
            raise NotUnderstood(f"{self.say('unknown_phrase', phrase=phrase)} {reason}".strip())
        query = parsed.best[0].query
        if len(query.metrics) == 1 and query == Query(metrics=query.metrics, filters=query.filters):
            return query
        if _match("per", phrase) and (mean := self._for_each(query)):
            return mean
        raise NotUnderstood(self.say("not_one_number", phrase=phrase))

    def _for_each(self, query: Query) -> Query | None:
        """As a question, "revenue per customer" lists the customers. As a metric, it is their mean."""
        model, bare = self.project.model, Query(metrics=query.metrics[:1], filters=query.filters)
        if not query.metrics or len(query.dimensions) != 1 or query.model_copy(update={"dimensions": []}) != bare:
            return None
        root, [thing] = tables_of(model, query.metrics[0])[0], query.dimensions
        joins = [f"{root.id}.{name}" for name, join in root.joins.items() if join.target.id == thing]
        formula = f"per({query.metrics[0]}, {joins[0] if len(joins) == 1 else thing})"
        with suppress(Problem):
            resolve_metric(model, formula)
            return Query(metrics=[formula], filters=query.filters)
        return None

    def _excluding(self, phrase: str) -> Query | None:
        """Of "revenue excluding cancelled orders", if it is indeed the orders that are cancelled."""
        match = _match("exclusions", phrase)
        if match:
            tables = {ref.table.id for ref in self.project.lexicon.fields_called(match["table"]) if ref.field is None}
            with suppress(NotUnderstood):
                query, own = self._query(match["short"]), self._query(match["subject"]).filters
                if {test.field.partition(".")[0] for test in query.filters if test not in own} & tables:
                    return query
        return None
