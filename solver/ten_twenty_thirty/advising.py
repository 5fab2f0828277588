"""From a table to advice: each pick's chance, counted or played out, and which pick is shown to be best."""

from fractions import Fraction

from ..errors import Undecided
from ..kernel.limits import Budget
from ..odds import Odds
from .advice import Advice, AdvisedPick
from .evidence import PlayOuts
from .exact import exact_chance, orders
from .picks import EFFORT, distinct_picks, try_out
from .position import Position
from .referee import Play
from .rules import left
from .search.engine import Engine

QUICK_EFFORT = 1_000_000
_NO_PICK = 0


def advise(position: Position, budget: Budget, trials: int | None = None, seed: int = 0) -> Advice:
    """Which pick to make in `position`, within `budget`, which has been started.

    `trials` is the games for each pick. With `None` there are as many as a fixed effort allows, and with 0 as a small
    one does. A limit ends them early, and raises `Undecided` only if it comes before the first.
    """
    engine, game = Engine(budget), Play.start(position)
    games = {pattern: game.take(pattern) for pattern in distinct_picks(game)} or {_NO_PICK: game}
    exact = _counted(engine, budget, games)
    sampled = {pattern: after for pattern, after in games.items() if pattern not in exact}
    trial = try_out(engine, sampled, trials, seed, effort=QUICK_EFFORT if trials == 0 else EFFORT)
    has_luck = game.variant == "shuffle" or game.hidden  # or else every trial is the same game
    if sampled and not (trial.odds and has_luck):
        raise Undecided("a limit was reached before there was any advice")

    chances = {pattern: _estimate(odds) for pattern, odds in trial.odds.items()}
    chances |= {pattern: _exactly(chance, game) for pattern, chance in exact.items()}
    first, *others = ranked = sorted(games, key=lambda pattern: (-chances[pattern].share, pattern))
    worse = {
        other
        for other in others
        if ((first, other) in trial.better if {first, other} <= sampled.keys() else chances[first] != chances[other])
    }
    picks = tuple(
        AdvisedPick(pattern, position.pending[pattern], left(game.column, pattern), chances[pattern], pattern in worse)
        for pattern in ranked
        if pattern != _NO_PICK
    )
    is_best = len(worse) == len(others) if others else len(game.patterns) == 1
    return Advice(
        picks=picks,
        best=first if is_best else None,
        chance=chances[first],
        position=position,
        states=budget.states,
        seconds=budget.seconds,
    )


def _counted(engine: Engine, budget: Budget, games: dict[int, Play]) -> dict[int, Fraction]:
    """The exact chances. They are for the best play, so only a sure win or loss can stand beside an estimate."""
    found = {pattern: exact_chance(engine, budget, game) for pattern, game in games.items()}
    is_whole = None not in found.values()
    return {
        pattern: chance for pattern, chance in found.items() if chance is not None and (is_whole or chance % 1 == 0)
    }


def _estimate(odds: PlayOuts) -> Odds:
    """A sample proves nothing, so its share stays half a game short of 0 and of 1."""
    margin = 0.5 / odds.trials
    return Odds(min(max(odds.share, margin), 1 - margin), odds.low, odds.high, odds.trials)


def _exactly(chance: Fraction, game: Play) -> Odds:
    """Its trials are the orders of the hidden cards that were counted. A certainty rests on none."""
    share = float(chance)
    return Odds(share, share, share, orders(game.hidden) if chance % 1 else 0)
