"""Whether a deal is fair: whether the quick advice wins it, seeing only what a player sees."""

from contextlib import suppress
from dataclasses import replace

from ..errors import Undecided
from ..kernel.limits import Budget
from ..result import Result
from .advice.chances import Request
from .advice.to_win import plans_to_win
from .engines.choosing import engine_for
from .playing import Sitting
from .referee.moves import Move, length
from .referee.position import Position

CHECK_STATES = 2000  # for seeing that a game is lost already, which saves playing it to its end


def with_fair_play(result: Result, position: Position, budget: Budget) -> Result:
    """A win's `result`, with whether the quick advice wins, and how long that takes. A limit leaves those out."""
    with suppress(Undecided):
        par = _fair_length(position, budget)
        return replace(result, fair=par is not None, par=par)
    return result


def _fair_length(position: Position, budget: Budget) -> int | None:
    """The advice bounds its own effort, so its states aren't counted: a limit on them would change its moves."""

    def keep_to_the_clock(_states: int = 0) -> None:
        if budget.poll():
            raise Undecided

    def quick_advice(game: Sitting) -> tuple[Move, ...]:
        own.start()
        plans = plans_to_win(game.seen, Request(own, trials=0, only_moves=True))
        return plans[0].moves if plans else ()

    own = Budget(memory=budget.memory, progress=keep_to_the_clock)
    game, engine = Sitting.begin(position), engine_for(position.rules, own)
    for _ in game.turns(quick_advice):
        keep_to_the_clock()
        if engine.decide(game.trail.now, CHECK_STATES) is False:
            return None
    return length(game.played) if game.trail.now.is_won else None
