"""From a Klondike position to a result: the verdict, and then the solution or the reason."""

from dataclasses import replace

from ..errors import IllegalMove
from ..kernel.limits import Budget
from ..options import Options
from ..result import Result
from .moves import Move
from .position import Position
from .search.engine import Engine
from .unseen import deduce, solve_unseen


def solve(position: Position, options: Options, budget: Budget, *, evidence: bool) -> Result:
    """Solve `position` within `budget`, which has been started. Without `evidence`, skip moves and reasons."""
    result = _answer(deduce(position), options, budget, evidence)
    return replace(result, game=position.game, rules=position.rules, states=budget.states, seconds=budget.seconds)


def _answer(position: Position, options: Options, budget: Budget, evidence: bool) -> Result:
    engine = Engine(budget)
    if position.unseen:
        return solve_unseen(position, options, engine.decide, budget.is_over)
    winnable = engine.decide(position)
    if winnable is None:
        return Result(verdict="undecided", reason=_limit_met(options, budget) if evidence else None)
    if not winnable:
        return Result(verdict="unwinnable", winnable=False, reason=_explain(position, engine) if evidence else None)
    result = Result(verdict="winnable", winnable=True)
    if options.difficulty:  # before A*, which may use up the budget
        result = replace(result, difficulty=_difficulty(position, options, budget))
    if evidence or options.shortest:
        result = replace(result, moves=solution(position, engine))
    if options.shortest:
        engine.release()
        result = _shortest(position, result, budget)
    return result


# The steps below import what they need, so that a bare verdict loads none of it.


def solution(position: Position, engine: Engine) -> tuple[Move, ...]:
    """The win that `engine` has just found for `position`, shortened, and replayed by the referee."""
    from .search.winning import winning_moves
    from .shortest import shorten

    return _replayed(position, shorten(position, winning_moves(engine, position)))


def _shortest(position: Position, result: Result, budget: Budget) -> Result:
    from .shortest import find_shortest

    assert result.moves is not None
    best = find_shortest(position, result.moves, budget)
    return replace(result, moves=_replayed(position, best.moves), optimal=best.optimal, lower_bound=best.lower_bound)


def _explain(position: Position, engine: Engine) -> str:
    from .reasons import explain_loss

    return explain_loss(position, engine)


def _difficulty(position: Position, options: Options, budget: Budget) -> float | None:
    """`None` if a limit cut the games short, as the score would be of fewer than were asked for."""
    from .analysis.difficulty import DEFAULT_TRIALS, difficulty

    score = difficulty(position, trials=options.trials, seed=options.seed, budget=budget)
    return None if (options.trials or 0) > DEFAULT_TRIALS and budget.is_over() else score


def _replayed(position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """`moves`, once the referee has seen them win. A failure is our fault, so it must not pass for bad input."""
    try:
        if position.replay(moves).is_won:
            return moves
        fault = "it ends before the game is won"
    except IllegalMove as error:
        fault = str(error)
    raise RuntimeError(f"the referee rejects the solver's solution ({fault}). Please report this deal:\n{position}")


def _limit_met(options: Options, budget: Budget) -> str:
    if options.max_states is not None and budget.states >= options.max_states:
        cause = f"gave up at its limit of {options.max_states:,} states"
    elif options.timeout is not None and budget.seconds >= options.timeout:
        cause = f"gave up at its limit of {options.timeout:g} s"
    else:
        cause = "was stopped" if budget.stopped else "ran out of memory"
    return f"The search {cause}. The deal may be winnable or not."
