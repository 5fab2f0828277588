from typing import final

from ....kernel.limits import Budget
from ..decider import Decider

@final
class SecondEngine(Decider):
    def __init__(self, budget: Budget, checker: bool = False) -> None: ...
