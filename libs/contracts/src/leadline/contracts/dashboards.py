"""Dashboards: tabs of tiles, with a period and filters that they share."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated, Any, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.data import Question, TimeZone
from leadline.contracts.messages import ChannelIds
from leadline.contracts.operation import Category, In, Operation
from leadline.contracts.query import Query
from leadline.contracts.records import OfRecord, OfVersion, Record, RecordKind
from leadline.contracts.subscriptions import Cron, Subscription, WaitHours, WhenLate
from leadline.contracts.tiles import Controls, Height, PartId, Running, Show, Tile, TileData, TileReading, Width
from leadline.contracts.wire import InProject, Input, Language, Nothing, Title

DASHBOARDS = Category("dashboard", service="workspace")

MAX_TABS = 20
MAX_TILES = 30

TabId = Annotated[PartId | None, Field(description="By default, the first tab.")]


class Titled(Input):
    title: Title
    translations: dict[Language, Title] = Field({}, description="The title, for readers of these languages.")

    def title_in(self, language: Language) -> str:
        return self.translations.get(language, self.title)


class Tab(Titled):
    id: PartId = Field("", description="By default, the next number.")
    tiles: list[Tile] = Field([], max_length=MAX_TILES, description="They fill the rows in this order.")


def _number(parts: Sequence[Tab | Tile], noun: str) -> None:
    """Not at random, since a request that is repeated must be read as the same."""
    ids = [part.id for part in parts if part.id]
    if len(set(ids)) < len(ids):
        raise ValueError(f"two {noun} have the same id")
    numbers = count(1 + max((int(each) for each in ids if each.isdecimal()), default=0))
    for part in parts:
        part.id = part.id or str(next(numbers))


def _first_tab() -> list[Tab]:
    return [Tab(title="Overview", translations={"zh": "概览"})]


class Dashboard(Titled):
    controls: Controls = Controls()
    tabs: list[Tab] = Field(default_factory=_first_tab, min_length=1, max_length=MAX_TABS)

    @property
    def tiles(self) -> list[Tile]:
        return [tile for tab in self.tabs for tile in tab.tiles]

    @model_validator(mode="after")
    def _has_distinct_ids(self) -> Self:
        _number(self.tabs, "tabs")
        _number(self.tiles, "tiles")
        return self


DASHBOARD = RecordKind(DASHBOARDS, "dashboard", "dashboards", Dashboard)


class DashboardView(OfRecord, TileReading):
    tab_id: TabId = None
    controls: Controls | None = Field(None, description="In place of the saved ones, for this call alone.")


class DashboardRun(DashboardView, Running):
    tile_id: PartId | None = Field(None, description="Only this one.")


class DashboardData(BaseModel):
    dashboard: Record[Dashboard]
    tab_id: str
    controls: Controls
    labels: dict[str, str] = Field(description="Of the fields that the controls filter by.")
    tiles: list[TileData]


class TileSummary(BaseModel):
    id: str
    title: str
    understood: str = ""
    summary: str = Field(description="Its numbers in words, or why it failed.")
    notes: list[str] = []
    query: Query | None = Field(None, description="For its rows, for asking why, or for an alert.")


class DashboardSummary(BaseModel):
    title: str
    version: int
    tabs: dict[str, str] = Field(description="The title of each, by its id.")
    tiles: list[TileSummary]


class TileContent(TileReading):
    query_text: Question | None = Field(None, description="A plain question. It is read once, and kept as a query.")
    query: Query | None = None
    title: Title | None = None
    show: Show | None = None
    width: Width | None = None
    height: Height | None = None
    follows_period: bool = Field(False, description="Drops the query's own period for the dashboard's.")
    use_model: bool = Field(True, description="Whether a language model may read what the parser cannot.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.query_text and self.query:
            raise ValueError("give query_text or query, not both")
        return self


class NewTile(OfRecord, TileContent):
    tab_id: TabId = None


class Pin(TileContent):
    dashboard: Title | None = Field(None, description="Its title. By default `My dashboard`, which is made if need be.")


class Pinned(BaseModel):
    dashboard_id: UUID
    tile_id: str
    answer: str


class OfTile(OfVersion):
    tile_id: PartId


class TileChange(OfTile, TileContent):
    clears_title: bool = False
    tab_id: PartId | None = Field(None, description="Moves it to that tab.")
    position: int | None = Field(None, ge=0, le=MAX_TILES, description="In its tab, from 0.")


class NewTab(OfRecord):
    title: Title


class OfTab(OfVersion):
    tab_id: PartId


class TabChange(OfTab):
    title: Title | None = None
    position: int | None = Field(None, ge=0, le=MAX_TABS, description="From 0.")


class DashboardSettings(OfVersion):
    title: Title | None = None
    controls: Controls | None = None


class Duplication(OfRecord):
    title: Title | None = None
    language: Language = "en"


class Subscribing(DashboardView):
    cron: Cron
    name: Title | None = None
    time_zone: TimeZone | None = Field(None, description="Of the schedule. By default, the project's.")
    channel_ids: ChannelIds = []
    wait_hours: WaitHours = 6
    when_late: WhenLate = "hold"


class Starter(InProject):
    body: Dashboard


_ONE = "/v1/projects/{project_id}/dashboards/{id}"


def _edit(
    name: str, description: str, input: type[In], method: str, path: str = ""
) -> Operation[In, Record[Dashboard]]:
    """Whatever does more than add may destroy something."""
    options: dict[str, Any] = {"writes": True, "dangerous": method != "POST", "timeout": 120}
    route = f"{method} {_ONE}{path}"
    return DASHBOARDS.declare(name, description, input, DASHBOARD.record, Permission.EDIT, route, **options)


ADD_TILE = _edit("add_tile", "Add a KPI, chart or table to a dashboard, as its last tile.", NewTile, "POST", "/tiles")
CHANGE_TILE = _edit(
    "change_tile", "Edit, rename, move or resize a dashboard's tile.", TileChange, "PATCH", "/tiles/{tile_id}"
)
REMOVE_TILE = _edit("remove_tile", "Remove a tile from a dashboard.", OfTile, "DELETE", "/tiles/{tile_id}")
ADD_TAB = _edit("add_tab", "Add an empty tab to a dashboard.", NewTab, "POST", "/tabs")
CHANGE_TAB = _edit("change_tab", "Rename or move a dashboard's tab.", TabChange, "PATCH", "/tabs/{tab_id}")
REMOVE_TAB = _edit("remove_tab", "Remove a tab from a dashboard, with its tiles.", OfTab, "DELETE", "/tabs/{tab_id}")
CONFIGURE_DASHBOARD = _edit(
    "configure_dashboard", "Rename a dashboard, or set its period and filters.", DashboardSettings, "PATCH"
)
DUPLICATE_DASHBOARD = _edit(
    "duplicate_dashboard", "Make a private copy of a dashboard.", Duplication, "POST", "/copies"
)
PIN_TO_DASHBOARD = DASHBOARDS.declare(
    "pin_to_dashboard",
    "Pin a result's query, or a plain question, to a dashboard that is named by its title.",
    Pin,
    Pinned,
    Permission.EDIT,
    "POST /v1/projects/{project_id}/pins",
    writes=True,
    timeout=120,
)
RUN_DASHBOARD = DASHBOARDS.declare(
    "run_dashboard",
    "Get a dashboard, with the rows and the chart of each tile of one tab.",
    DashboardRun,
    DashboardData,
    Permission.VIEW,
    f"POST {_ONE}/data",
    tool=False,
    timeout=120,
)
SUMMARIZE_DASHBOARD = DASHBOARDS.declare(
    "summarize_dashboard",
    "Show what a dashboard says now: the numbers of each tile of one tab, in words.",
    DashboardView,
    DashboardSummary,
    Permission.VIEW,
    f"POST {_ONE}/summary",
    timeout=120,
)
SUBSCRIBE_TO_DASHBOARD = DASHBOARDS.declare(
    "subscribe_to_dashboard",
    "Have one tab of a dashboard, with the tiles that it has now, sent as a report on a schedule.",
    Subscribing,
    Subscription,
    Permission.EDIT,
    f"POST {_ONE}/subscriptions",
    writes=True,
    dangerous=True,
    timeout=120,
    unscoped=True,
)
GIVE_STARTER = DASHBOARDS.declare(
    "give_starter_dashboard",
    "Give a project this starter dashboard in place of a draft, unless it has had one.",
    Starter,
    Nothing,
    Permission.MANAGE,
    writes=True,
)
