from typing import Any

from typing_extensions import disjoint_base

from ....kernel.limits import Budget
from ...referee.position import Position
from ...referee.rules import Rules
from ..decider import Decider

def schedule_for(rules: Rules) -> dict[str, Any]: ...

@disjoint_base
class Engine(Decider):
    def __init__(self, budget: Budget, schedule: dict[str, Any] | None = None) -> None: ...
    def decide_relaxed(self, position: Position, rung: int) -> bool | None: ...
