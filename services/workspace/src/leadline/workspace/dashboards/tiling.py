"""From a question or a query to a tile."""

from leadline.contracts.dashboards import TileContent
from leadline.contracts.data import QUERY_DATA, QueryRequest
from leadline.contracts.errors import InvalidInput, NotUnderstood
from leadline.contracts.query import Query
from leadline.contracts.tiles import Tile
from leadline.runtime.handlers import Call
from leadline.workspace.dashboards.wording import PHRASES

_LOOK = {"title", "show", "width", "height"}
_MOST_FIGURES = 4
_HEIGHTS = ((7, 4), (10, 5))
"""So many bars fit into so many rows."""


async def new_tile(content: TileContent, call: Call) -> Tile:
    """It is run once, so that a tile that cannot work is refused, and one that can gets a fitting size."""
    if not (content.query or content.query_text):
        raise InvalidInput("Give query_text or query.")
    asked = content.model_dump(include={"project_id", "query_text", "query", "now", "language", "use_model"})
    result = await call.ask(QUERY_DATA, QueryRequest(**asked))
    if (query := result.query) is None:
        raise NotUnderstood(PHRASES[content.language]("only_sql"))
    is_one_row = all(column.role == "metric" for column in result.column_info)
    fits = is_one_row and set(query.metrics) <= set(result.columns) and len(query.metrics) <= _MOST_FIGURES
    is_kpi = content.show == "kpi" or (fits and content.show in (None, "auto"))
    if not is_kpi:
        lines = 0 if result.column_info[0].role == "time" else result.row_count * (1 + len(query.compare))
        return changed(Tile(query=query, height=next((rows for most, rows in _HEIGHTS if lines <= most), 6)), content)
    tile = Tile(query=query, width=3 * min(max(len(query.metrics), 1), _MOST_FIGURES), height=2)
    return changed(tile, content).model_copy(update={"show": "kpi"})


def changed(tile: Tile, content: TileContent) -> Tile:
    query = _undated(tile.query) if content.follows_period else tile.query
    return tile.model_copy(update=content.model_dump(include=_LOOK, exclude_none=True) | {"query": query})


def _undated(query: Query) -> Query:
    """A comparison with certain days would not move with the period, and `previous_year` does."""
    steps = [other for other in query.compare if isinstance(other, str) and other.startswith("previous_")]
    compare = query.compare if steps == query.compare else ["previous_period"]
    return query.model_copy(update={"period": None, "compare": compare})
