from ...kernel.limits import Budget
from .. import Move, Position

__all__ = ["count_wins", "play_game"]

def count_wins(position: Position, trials: int, seed: int, budget: Budget, free: int = 0, most_won: int = ..., most_lost: int = ...) -> tuple[int, int]: ...
def play_game(position: Position, seed: int, trial: int) -> tuple[Move, ...]: ...
