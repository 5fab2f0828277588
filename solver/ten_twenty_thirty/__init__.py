"""10-20-30: the plain rules (the referee), and the searches that it checks."""

from ..options import POLICIES
from .evidence import Evidence, Line, PlayOuts, RankedPick, judge_line
from .listing import describe_line
from .position import Position
from .rules import Rules

__all__ = ["POLICIES", "Evidence", "Line", "PlayOuts", "Position", "RankedPick", "Rules", "describe_line", "judge_line"]
