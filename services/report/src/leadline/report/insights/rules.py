"""Business rules, read from the tables of a Markdown file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from pathlib import Path

from markdown_it import MarkdownIt

from leadline.contracts.errors import InvalidInput
from leadline.contracts.reports import Tone
from leadline.contracts.wire import Language
from leadline.report.insights.moves import Move

DEFAULT_RULES = Path(__file__).parent / "rules.md"

_VERBS = {"下降": "falls", "上升": "rises", "低于": "below", "高于": "above"}
_CONDITION = re.compile(
    r"(?P<name>.+?)\s*(?:(?:is )?(?P<verb>falls|rises|below|above|下降|上升|低于|高于)\s*(?:by )?"
    r"(?P<number>-?\d+(?:,\d{3})*(?:\.\d+)?)\s*(?P<percent>%?)|is unusual|异常)",
    re.IGNORECASE,
)
_BETTER = {"higher": 1, "lower": -1, "neither": 0}
_LONGEST_CELL = 1000


@dataclass(frozen=True)
class Figure:
    """What a rule can ask about."""

    name: str
    move: Move
    is_unusual: bool


@dataclass(frozen=True)
class _Kind:
    name: str
    words: list[str]
    better: int


@dataclass(frozen=True)
class _Condition:
    name: str
    verb: str | None
    number: Decimal

    def holds(self, figure: Figure) -> bool:
        rate, value = figure.move.relative, figure.move.value
        match self.verb:
            case "falls" | "rises":
                return bool(rate) and rate is not None and (rate if self.verb == "rises" else -rate) >= self.number
            case "below" | "above":
                return value is not None and (value < self.number if self.verb == "below" else value > self.number)
        return figure.is_unusual


@dataclass(frozen=True)
class _Rule:
    conditions: list[_Condition]
    advice: dict[Language, str]


@dataclass(frozen=True)
class RuleBook:
    kinds: list[_Kind]
    rules: list[_Rule]

    def tone(self, name: str, label: str, is_up: bool) -> Tone:
        kind = self._kind_of(name, label)
        return "neutral" if not (kind and kind.better) else "good" if (kind.better > 0) == is_up else "bad"

    def advice(self, figures: Sequence[Figure], language: Language) -> Iterator[tuple[str, list[Figure]]]:
        """Each with the figures that call for it. Within a rule, a name means one figure."""
        for rule in self.rules:
            names = dict.fromkeys(condition.name for condition in rule.conditions)
            found = [
                next(
                    (
                        f
                        for f in figures
                        if self._is(name, f) and all(c.holds(f) for c in rule.conditions if c.name == name)
                    ),
                    None,
                )
                for name in names
            ]
            if all(found):
                yield rule.advice[language], list(filter(None, found))

    def _is(self, name: str, figure: Figure) -> bool:
        label = figure.move.column.label
        kind = self._kind_of(figure.name, label)
        return name in (_plain(figure.name), _plain(label), kind and kind.name)

    def _kind_of(self, name: str, label: str) -> _Kind | None:
        # In `sum(sales.discount)`, only the last part says what is measured.
        text = _plain(re.sub(r"\w+\.", "", name) + " " + label)
        found = [
            (kind, match.span())
            for kind in self.kinds
            for word in kind.words
            for match in re.finditer(f"(?<![a-z]){re.escape(word)}", text)
        ]

        # 费用 is no word of 付费用户.
        def is_a_word(start: int, end: int) -> bool:
            return not any(a < end and start < b and b - a > end - start for _, (a, b) in found)

        return next((kind for kind, span in found if is_a_word(*span)), None)

    @property
    def own_names(self) -> list[str]:
        """Those in the rules that can only be a metric's."""
        names = (condition.name for rule in self.rules for condition in rule.conditions)
        return [name for name in dict.fromkeys(names) if all(name != kind.name for kind in self.kinds)]


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


@lru_cache(maxsize=64)
def read_rules(markdown: str) -> RuleBook:
    book = RuleBook([], [])
    for heading, line, cells in _rows(markdown):
        try:
            if any(len(cell) > _LONGEST_CELL for cell in cells):
                raise ValueError(f"a cell can have {_LONGEST_CELL:,} characters")
            if heading == "name":
                book.kinds.append(_kind(cells))
            elif heading == "when":
                book.rules.append(_rule(cells))
        except ValueError as error:
            raise InvalidInput(f"The business rules are not valid. Line {line}: {error}.") from None
    if markdown.strip() and not (book.kinds or book.rules):
        raise InvalidInput("The business rules have no table whose first column is `Name` or `When`.")
    return book


def _rows(markdown: str) -> Iterator[tuple[str, int, list[str]]]:
    """Each with its table's first heading, and its line."""
    heading, line, cells = None, 0, list[str]()
    for token in MarkdownIt().enable("table").parse(markdown):
        match token.type:
            case "table_open":
                heading = None
            case "tr_open":
                line, cells = token.map[0] + 1 if token.map else 0, []
            case "inline":
                cells.append("".join(child.content for child in token.children or ()).strip())
            case "tr_close" if heading is None:
                heading = cells[0].casefold()
            case "tr_close" if heading and any(cells):
                yield heading, line, list(cells)


def _kind(cells: list[str]) -> _Kind:
    if len(cells) < 3 or cells[2].casefold() not in _BETTER:
        raise ValueError("the third column must be `higher`, `lower` or `neither`")
    words = [_plain(word) for word in (cells[0], *re.split("[,，、]", cells[1])) if word.strip()]
    return _Kind(_plain(cells[0]), words, _BETTER[cells[2].casefold()])


def _rule(cells: list[str]) -> _Rule:
    if not (advice := [cell for cell in cells[1:3] if cell]):
        raise ValueError("the rule has no advice")
    conditions = []
    for text in re.split(r"(?<=[\d%l常]) and |并且|且", cells[0]):
        match = _CONDITION.fullmatch(text.strip())
        verb = match and match["verb"] and _VERBS.get(match["verb"], match["verb"].lower())
        if not match or (verb in ("falls", "rises") and not match["percent"]):
            raise ValueError(
                f"`{text}` is not a metric and `falls 10%`, `rises 10%`, `below 5`, `above 5` or `is unusual`"
            )
        number = Decimal((match["number"] or "0").replace(",", "")) / (100 if match["percent"] else 1)
        conditions.append(_Condition(_plain(match["name"]), verb or None, number))
    return _Rule(conditions, {"en": advice[0], "zh": advice[-1]})
