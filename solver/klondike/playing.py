"""Whole games. The referee holds the real deal, and a player is shown only the cards that it has seen."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..cards import Card
from ..errors import DealError
from ..kernel.limits import Budget
from .advice import advising, undoing
from .advice.advice import Advice
from .advice.sight import blinded, hidden, shown_by
from .analysis.player import play_game
from .referee.moves import UNDO, Move
from .referee.position import Position
from .referee.trail import Trail

MOST_IDLE_MOVES = 1000  # a player who makes so many moves with no progress is going round in circles, and has lost


class Sitting:
    """A game in progress. The `trail` has its real positions, and `secret` the cards that the player hasn't seen.

    `played` has every move, with any `UNDO`, and `chances` each chance of winning that the player's advice gave.
    With `top_only`, a draw shows only the card that ends on top.
    """

    def __init__(self, deal: Position, secret: Iterable[Card], top_only: bool = False) -> None:
        self.trail, self.secret, self.top_only = Trail(deal), set(secret), top_only
        self.played: list[Move] = []
        self.chances: list[float] = []
        self._best, self._idle_moves = self._progress(), 0

    @classmethod
    def begin(cls, deal: Position, hide_stock: bool | None = None, top_only: bool = False) -> "Sitting":
        """By default the player knows the stock if passes are unlimited, since a look through it then costs nothing."""
        if deal.unseen:
            raise DealError("a game can be played out only if every card is known: replace each ?? with its card")
        if hide_stock is None:
            hide_stock = top_only or deal.rules.passes is not None
        missed = (*deal.stock, *deal.waste[:-1]) if hide_stock and top_only and deal.rules.draw > 1 else ()
        return cls(deal, (*blinded(deal, hide_stock).unseen, *missed), top_only)

    @property
    def seen(self) -> Position:
        """The position as the player sees it."""
        return hidden(self.trail.now, self.secret)

    def turns(self, player: "Player") -> Iterator[None]:
        """Play to the end, and pause after each of the player's answers."""
        while not self.trail.now.is_won and self._idle_moves < MOST_IDLE_MOVES:
            if not self._follow(self._moves_in(player(self))):
                return
            yield

    def play_out(self, player: "Player") -> "Sitting":
        for _ in self.turns(player):
            pass
        return self

    def _moves_in(self, answer: object) -> Iterable[object]:
        if isinstance(answer, Advice):
            self.chances.append(answer.chance.share)
            return (UNDO,) * answer.back + (answer.moves or answer.last_moves)
        if isinstance(answer, Move | str):
            return [answer] if answer else []
        moves = getattr(answer, "moves", answer)
        if not isinstance(moves, Iterable | None):
            raise DealError(f"a player must return its moves, not {answer!r:.40}")
        return moves or ()

    def _follow(self, moves: Iterable[object]) -> bool:
        """Play as far as the first move that shows a new card. Returns whether there was any move."""
        count = len(self.played)
        for given in moves:
            before, move = self.trail.now, given if isinstance(given, Move) else Move.parse(str(given))
            move = Move(*move) if move.shown else move  # or a guess at a face-down card would be checked
            self.trail.play(move)
            self.played.append(move)
            shown = self.secret.intersection(shown_by(before, move, self.top_only)) if move != UNDO else set()
            self.secret -= shown
            best = tuple(map(min, self._best, self._progress()))
            self._best, self._idle_moves = best, (self._idle_moves + 1) * (best == self._best)
            if shown or self.trail.now.is_won or self._idle_moves == MOST_IDLE_MOVES:
                break
        return len(self.played) > count

    def _progress(self) -> tuple[int, ...]:
        """Counts that fall as a game goes forward."""
        now = self.trail.now
        return len(self.secret), len(now.stock) + len(now.waste), -sum(now.foundations)


Player = Callable[[Sitting], object]
"""It returns the moves to play next, or advice that has them. With no moves, it resigns."""


def named_player(name: str, budget: Budget, seed: int = 0, goal: str = "win", trials: int | None = None) -> Player:
    """One of our own players, for one game. `trials` is for `best` and `undo`."""
    if name == "casual":
        return partial(_casual, seed)
    if name == "undo":
        return partial(_with_undo, budget, trials, seed)
    return partial(_by_advice, budget, 0 if name == "quick" else trials, seed, goal)


def _casual(seed: int, game: Sitting) -> Iterable[Move]:
    """The model player's kernel keeps the real deal from it, and plays a whole game at once."""
    return play_game(game.trail.positions[0], seed, 0)[len(game.played) :]


def _by_advice(budget: Budget, trials: int | None, seed: int, goal: str, game: Sitting) -> Advice:
    budget.start()
    return advising.advise(game.seen, budget, trials, seed, goal, game.top_only)


def _with_undo(budget: Budget, trials: int | None, seed: int, game: Sitting) -> Advice:
    budget.start()
    positions = [hidden(position, game.secret) for position in game.trail.positions]
    return undoing.advise(positions, game.trail.moves, budget, trials, seed, game.top_only)
