from typing_extensions import disjoint_base

from ....kernel.limits import Budget
from ...referee.position import Position
from ..decider import Decider
from .schedule import Schedule

@disjoint_base
class Engine(Decider):
    def __init__(self, budget: Budget, schedule: Schedule | None = None) -> None: ...
    def decide_relaxed(self, position: Position, rung: int) -> bool | None: ...
