"""What the database says about a model: types, constraints and dimension values."""

from pydantic import BaseModel

from leadline.query.sources.catalog import Relation


class FieldFacts(BaseModel):
    type: str
    values: list[str] = []
    """The commonest first."""
    complete: bool = False
    """Whether those were all the values when they were read."""
    repeats: bool = False
    """Whether rows share values, as they do in a category and do not in a list of names."""


class TableFacts(BaseModel):
    relation: Relation
    fields: dict[str, FieldFacts]


class Facts(BaseModel):
    tables: dict[str, TableFacts]
