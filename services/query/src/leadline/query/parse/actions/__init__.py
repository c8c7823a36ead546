"""What the question grammar's rules mean. Each action returns None where its parts do not fit together."""

from leadline.query.parse.actions import derived, groups, names, nouns, quantities, restrictions
from leadline.query.parse.actions.joining import ACTIONS

__all__ = ["ACTIONS", "derived", "groups", "names", "nouns", "quantities", "restrictions"]
