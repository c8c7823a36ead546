"""What the period grammar's rules mean. Each action returns None where its parts do not fit together."""

from leadline.analysis.periods.actions import figures, lengths, names, ranges, relative
from leadline.analysis.periods.actions.parts import ACTIONS

__all__ = ["ACTIONS", "figures", "lengths", "names", "ranges", "relative"]
