from typing_extensions import disjoint_base

from ....kernel.limits import Budget
from ..decider import Decider

@disjoint_base
class SecondEngine(Decider):
    def __init__(self, budget: Budget, checker: bool = False) -> None: ...
