"""A project as this service holds it in memory."""

from dataclasses import dataclass
from uuid import UUID

from leadline.query.parse.lexicon import Lexicon
from leadline.query.semantic.model import Model
from leadline.query.sources.postgres import Source


@dataclass(frozen=True)
class Project:
    id: str
    version: int
    revision: UUID
    """New whenever the source, the model or its facts change."""
    source: Source
    model: Model
    lexicon: Lexicon
