"""A dashboard's tiles and controls, and what the workspace asks of the query service about them."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.data import Now
from leadline.contracts.errors import ErrorBody
from leadline.contracts.operation import Category
from leadline.contracts.query import Filter, Period, Query
from leadline.contracts.results import ChartKind, QueryResult
from leadline.contracts.wire import InProject, Input, Language, Title, pattern

TILES = Category("query", service="query", tools=False)

PartId = Annotated[str, Field(pattern=pattern(r"^[\w-]{0,40}$", "be up to 40 letters, digits, _ or -"))]
Show = Annotated[
    Literal["auto", "kpi"] | ChartKind, Field(description="`kpi` is a figure, set against the period before.")
]
Width = Annotated[int, Field(ge=2, le=12, description="In columns, of 12.")]
Height = Annotated[int, Field(ge=2, le=10, description="In rows. A figure needs 2, and a chart 4.")]


class Tile(Input):
    id: PartId = Field("", description="By default, the next number.")
    title: Title | None = Field(None, description="By default, the query in each reader's language.")
    query: Query = Field(description="With no period of its own, it follows the dashboard's.")
    show: Show = "auto"
    width: Width = 6
    height: Height = 4


class Controls(Input):
    period: Period | None = Field(None, description="A phrase such as `last 30 days`, or days. Null is all the data.")
    filters: list[Filter] = Field([], max_length=20)


class TileReading(InProject):
    now: Now | None = None
    language: Language = "en"


class Running(TileReading):
    fresh: bool = Field(False, description="Bypass the result cache.")
    wait_seconds: float = Field(100, gt=0, le=100, description="A tile that takes longer comes back as pending.")


class TilesRequest(Running):
    tiles: list[Tile]
    controls: Controls = Controls()
    to_run: bool = True


class Unapplied(BaseModel):
    filter: Filter | None = Field(None, description="Null for the period.")
    text: str
    reason: str = ""


class TileData(BaseModel):
    id: str
    title: str
    scope: list[str] = Field([], description="Its own filters and limit, in words.")
    query: Query | None = Field(None, description="With the controls that apply.")
    applied: dict[int, str] = Field({}, description="The controls' filters that apply, in words, by their place.")
    unapplied: list[Unapplied] = Field([], description="The controls that do not apply.")
    result: QueryResult | None = None
    error: ErrorBody | None = None
    is_pending: bool = False


class TilesData(BaseModel):
    tiles: list[TileData]
    labels: dict[str, str]
    hides_fields: bool
    """Whether the caller's policy does."""


RUN_TILES = TILES.declare(
    "run_tiles",
    "Apply a dashboard's controls to its tiles, and run each by itself.",
    TilesRequest,
    TilesData,
    Permission.VIEW,
    audited=False,
    timeout=120,
)
