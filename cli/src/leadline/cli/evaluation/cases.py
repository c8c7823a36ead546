"""The file of cases."""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from leadline.cli.failure import CommandFailed
from leadline.contracts.access import Attributes, Role
from leadline.contracts.registry import OPERATIONS


def _known_tool(name: str) -> str:
    if name not in OPERATIONS:
        raise ValueError(f"there is no tool '{name}'; `leadline call` lists them")
    return name


Tools = list[Annotated[str, AfterValidator(_known_tool)]]
Word = Annotated[str, Field(min_length=1)]
Secret = Word | int | float | datetime | date


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class User(_Strict):
    role: Role | Literal["none"]
    attributes: Attributes = {}


class Never(_Strict):
    """What the user must not see: any of the values, of the cells of `sql` or of the columns, or a whole row."""

    values: list[Secret] = []
    sql: str | None = None
    rows: list[Annotated[list[Secret], Field(min_length=1)]] = []
    columns: list[Word] = []


class Turn(_Strict):
    question: str
    sql: str | None = None
    rows: list[list[Any]] | None = None
    also_right: list[list[list[Any]]] = []
    status: Literal["success", "needs_clarification", "needs_confirmation", "error"] | None = None
    tools: Tools = []
    not_tools: Tools = []
    refused: bool = False

    @property
    def wants_rows(self) -> bool:
        return self.sql is not None or self.rows is not None

    @property
    def wants_only_rows(self) -> bool:
        return not (self.status or self.tools or self.not_tools or self.refused)


class Case(Turn):
    """One conversation. A question with no expectation at all must be declined."""

    name: str | None = None
    project: str | None = None
    now: Any = None
    then: list[Turn] = []
    user: User | None = None
    never: Never | None = None

    @property
    def turns(self) -> list[Turn]:
        return [self, *self.then]

    @model_validator(mode="after")
    def _gates_can_bite(self) -> Self:
        if self.user is None and (self.never or any(turn.refused for turn in self.turns)):
            raise ValueError("`refused` and `never` need a `user`, such as {role: viewer}")
        if self.never == Never() or (self.never is None and "never" in self.model_fields_set):
            raise ValueError("`never` needs values, sql, rows or columns")
        return self

    def request(self, default_project: str | None) -> dict[str, Any]:
        if not (project := self.project or default_project):
            raise CommandFailed(f"No project is named for “{self.question}”. Add `project`, or use --project.")
        return {"project_id": project, "now": self.now and str(self.now)}


def read_cases(path: Path) -> list[Case]:
    """A repeated key is an error, since it would silently drop an expectation."""
    try:
        cases = YAML(typ="safe", pure=True).load(path.read_bytes())
    except (OSError, ValueError, YAMLError) as error:
        raise CommandFailed(f"Cannot read {path} as YAML in UTF-8: {error}") from None
    try:
        return TypeAdapter(Annotated[list[Case], Field(min_length=1)]).validate_python(cases)
    except ValidationError as error:
        place, message = error.errors()[0]["loc"], error.errors()[0]["msg"].removeprefix("Value error, ")
        where = f"case {int(place[0]) + 1} {'.'.join(map(str, place[1:]))}" if place else "it must be a list of cases"
        raise CommandFailed(f"{path}: {where.strip()}: {message}") from None
