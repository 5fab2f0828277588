"""What both games offer to the layers above: dealing, solving, verifying and explaining.

Those layers still ask which game they have to read, write or draw a table, and for what only one game has.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, Protocol

from . import klondike, ten_twenty_thirty
from .kernel.limits import Budget
from .options import Options
from .result import Explanation, Result, Verdicts

Position = klondike.Position | ten_twenty_thirty.Position
Rules = klondike.Rules | ten_twenty_thirty.Rules


class Engine(Protocol):
    """A game's compiled search, with the tables that it keeps from deal to deal."""

    def decide_decks(self, decks: bytes, rules: Any) -> Verdicts: ...


class GameFunctions(NamedTuple):
    """What the layers above call on a game. Each `Any` is that game's own position, or its rules."""

    deal: Callable[[bytes, Any], Position]
    """The opening position of a checked deck of card codes."""
    engine: Callable[[Any, Budget], Engine]
    solve: Callable[[Any, Options, Budget, bool], Result]
    """Decide a position within a budget that has been started. The flag asks for the moves or the reason too."""
    verify: Callable[[Any, str], str]
    """Replay a solution's text, and say what it shows. Raises `IllegalMove` if it fails."""
    explain: Callable[[Any, Result, bool], Explanation]
    """A result in a player's words. The flag asks for a trace, card by card."""
    diagram: Callable[[Any], str]
    """The table as lines of text, for a terminal."""
    verdicts: Callable[[Any], tuple[str, ...]] = lambda _rules: ()
    """The verdicts that a deck can have under these rules, if they are not just `winnable` and `unwinnable`."""
    plays_out: bool = False
    """Whether `trials` gives odds for a deck with every card known, by playing it out many times."""
    replay_decks: Callable[[Any, bytes, Any], Verdicts] | None = None
    """An engine's `decide_decks`, with each win replayed, if the game has a quicker way than solving each."""


def game_of(subject: Position | Rules) -> GameFunctions:
    return _klondike() if subject.game == "klondike" else _ten_twenty_thirty()


# A game's code is imported at first use, so that a program loads only the game that it plays.


@cache
def _klondike() -> GameFunctions:
    from .klondike import solving
    from .klondike.engines.choosing import engine_for
    from .klondike.referee.position import dealt
    from .klondike.words import reading, wording

    game = GameFunctions(dealt, engine_for, solving.solve, reading.verify, wording.explain, wording.diagram)
    return game._replace(replay_decks=lambda engine, decks, rules: engine.decide_decks(decks, rules, replay=True))


@cache
def _ten_twenty_thirty() -> GameFunctions:
    from .ten_twenty_thirty import reading, solving, wording
    from .ten_twenty_thirty.search.engine import Engine

    game = GameFunctions(
        solving.deal, lambda _, budget: Engine(budget), solving.solve, reading.verify, wording.explain, wording.diagram
    )
    return game._replace(verdicts=solving.verdicts, plays_out=True)
