"""10-20-30: the plain rules (the referee), and the searches that it checks."""

from importlib import import_module
from typing import TYPE_CHECKING

from ..options import POLICIES
from .position import Position
from .rules import Rules

__all__ = [
    "POLICIES",
    "Advice",
    "AdvisedPick",
    "Evidence",
    "Line",
    "PlayOuts",
    "Position",
    "RankedPick",
    "Rules",
    "describe_line",
    "judge_answer",
    "judge_line",
]

if TYPE_CHECKING:
    from .advice import Advice, AdvisedPick
    from .evidence import Evidence, Line, PlayOuts, RankedPick, judge_answer, judge_line
    from .listing import describe_line
else:

    def __getattr__(name: str) -> object:
        """These are imported at first use, since reading a deal of either game imports this package."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = {"Advice": ".advice", "AdvisedPick": ".advice", "describe_line": ".listing"}
        return getattr(import_module(homes.get(name, ".evidence"), __name__), name)
