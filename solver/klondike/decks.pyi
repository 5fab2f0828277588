from typing_extensions import disjoint_base

from ..result import Block
from .rules import Rules

@disjoint_base
class Decider:
    def decide_decks(self, decks: bytes, rules: Rules, replay: bool = False) -> Block: ...
    def line(self) -> list[tuple[int, bool, int]]: ...
