"""A project as one caller sees it."""

from dataclasses import dataclass

from leadline.query.datacenter.client import DataCenter
from leadline.query.parse.lexicon import Lexicon
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.model import Model
from leadline.query.semantic.policy import Policy
from leadline.query.sources.postgres import Source


@dataclass(frozen=True)
class Project:
    id: str
    version: int
    label: str
    source: Source | DataCenter
    policy: Policy
    model: Model
    facts: Facts
    lexicon: Lexicon
    cache_scope: str = ""
    """Differs with the model, the data's last known change, the policy, and the caller's segments."""
