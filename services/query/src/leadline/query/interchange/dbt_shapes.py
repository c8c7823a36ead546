"""dbt's three ways to write a semantic layer, in one form: top-level YAML, YAML within models, and the manifest."""

from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from leadline.query.interchange.reading import Shape, listed, present


def _templates(value: Any) -> Any:
    if isinstance(value, dict):
        return [present(item).get("where_sql_template") for item in listed(value.get("where_filters", value))]
    return listed(value)


def _period(value: Any) -> Any:
    return f"{value.get('count')} {value.get('granularity')}" if isinstance(value, dict) else value


def _flat(value: Any, *keys: str) -> Any:
    """With the keys of these inner mappings brought up, in this order."""
    for key in keys if isinstance(value, dict) else ():
        value = {name: item for name, item in value.items() if name != key} | present(value.get(key))
    return value


Templates = Annotated[list[str], BeforeValidator(_templates)]
Period = Annotated[str | None, BeforeValidator(_period)]
Sql = Annotated[str | None, BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value)]


class Element(Shape):
    IMMATERIAL = frozenset({"metadata", "is_partition", "time_granularity", "granularity", "role"})
    name: str = Field(min_length=1)
    label: str | None = None
    description: str = ""
    expr: Sql = None
    type: Annotated[str, BeforeValidator(lambda value: str(value).lower())] = "simple"
    enabled: bool = True
    meta: dict[str, Any] = {}
    group: Any = None
    tags: Annotated[list[str], BeforeValidator(listed)] = []

    @classmethod
    def normalised(cls, value: Any) -> Any:
        return _flat(value, "type_params", "defaults", "config", "metric_aggregation_params", "agg_params")


class Dimension(Element):
    time_granularity: str = Field("day", validation_alias=AliasChoices("time_granularity", "granularity"))
    validity_params: dict[str, Any] = {}


class NonAdditive(Shape):
    name: str
    window_choice: str = "min"
    window_agg: str | None = None
    window_groupings: list[str] = []
    group_by: list[str] = []


class Measure(Element):
    agg: str | None = None
    agg_time_dimension: str | None = None
    percentile: float | None = Field(None, ge=0, le=1)
    percentile_type: str = "continuous"
    use_discrete_percentile: bool = False
    use_approximate_percentile: bool = False
    non_additive_dimension: NonAdditive | None = None
    create_metric: bool = False


class Input(Shape):
    IMMATERIAL = frozenset({"join_to_timespine"})
    name: str
    alias: str | None = None
    filter: Templates = []
    fill_nulls_with: float | None = None
    offset_window: Period = None
    offset_to_grain: str | None = None

    @classmethod
    def normalised(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Metric(Measure):
    """Within a model, a simple metric is its own measure."""

    IMMATERIAL = Element.IMMATERIAL | {"input_measures", "join_to_timespine", "treat_null_values_as_zero"}
    semantic_model: str | None = None
    filter: Templates = []
    fill_nulls_with: float | None = None
    measure: Input | None = None
    numerator: Input | None = None
    denominator: Input | None = None
    metrics: list[Input] = []
    input_metrics: list[Input] = []
    metric: Input | None = None
    input_metric: Input | None = None
    window: Period = None
    grain_to_date: str | None = None
    period_agg: str = "first"
    hidden: bool = False
    is_private: bool = False

    @classmethod
    def normalised(cls, value: Any) -> Any:
        return _flat(super().normalised(value), "cumulative_type_params")


class SemanticModel(Element):
    model: str = ""
    node_relation: dict[str, Any] = {}
    agg_time_dimension: str | None = None
    primary_entity: str | None = None
    entities: list[Any] = []
    dimensions: list[Any] = []
    measures: list[Any] = []


def within_model(model: dict[str, Any]) -> dict[str, Any] | None:
    """The semantic model of an entry under `models`, as it would be written at the top level."""
    own = model.get("semantic_model")
    if own is None or str(own).lower() == "false":
        return None
    derived = present(model.get("derived_semantics"))
    found = {section: list(listed(derived.get(section))) for section in ("entities", "dimensions")}
    for column in map(present, listed(model.get("columns"))):
        for key, section in (("entity", "entities"), ("dimension", "dimensions")):
            if key in column:
                name = str(column.get("name", ""))
                plain = {"name": name, "expr": '"{}"'.format(name.replace('"', '""'))}
                grain = {"time_granularity": column.get("granularity")}
                given = present(column[key]) or {"type": column[key]}
                found[section].append(plain | {"description": column.get("description")} | grain | given)
    kept = {key: model.get(key) for key in ("name", "description", "agg_time_dimension", "primary_entity")}
    version = f", v={model['latest_version']}" if "latest_version" in model else ""
    return kept | {"model": f"ref('{model.get('name')}'{version})"} | found | present(own)
