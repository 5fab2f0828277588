"""The moves that other solvers print. They name no card, so they are read by playing them from the start."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...cards import UNSEEN, Card
from ...errors import DealError, IllegalMove
from ...text import listed, quoted, regex
from ..referee.moves import DRAW, FOUNDATION, PILES, REDEAL, WASTE, Move
from ..referee.position import Position

SOLVED = (
    r"(?:Minimal solution|Solved) in \d+ moves(?:\. Took \d+ ms\.| \+ \d+ flips in \d+ pass(?:es)?\.)"
    r"|\W*Solved in \d+ Moves\b.* Minimal: .*"
    r"|\(Deal Result: .*"
)
"""The line with which each of these solvers says that it has finished, as a regular expression."""

Placed = tuple[dict[str, int], str]
"""A line of moves, after its place for a message: `{"line": 3}` in a text, or `{"move": 3}` in a list."""

_LETTERS = dict(zip("ABCDEFGHIJKL", (WASTE, *"CDSH", *PILES), strict=True))


class _Replay:
    """The moves so far. Here a place may also be a suit, for that suit's foundation."""

    def __init__(self, start: Position) -> None:
        self.position = start
        self.moves: list[Move] = []
        self.words_read = 0
        self.slots: dict[str, str] = {}  # the suit on each of sigoden's numbered foundations

    def play(self, move: Move) -> None:
        self.position = self.position.play(move)
        self.moves.append(move)

    def cards(self, place: str) -> Sequence[Card]:
        """The cards that could leave a place, the playable one last."""
        if place == WASTE:
            return self.position.waste[-1:]
        if place in PILES[: len(self.position.piles)]:
            return self.position.piles[int(place) - 1].up
        return [card for card in self.position.foundation_tops if card.suit == place]

    def shift(self, source: str, target: str, count: int = 1) -> Card:
        cards = self.cards(source)
        if not 1 <= count <= len(cards) or cards[-count] == UNSEEN:
            raise IllegalMove("there is no such card to move")
        card = cards[-count]
        if target not in (*PILES, FOUNDATION, card.suit):
            raise IllegalMove(f"{card} can't go there")
        source, target = (place if place in (*PILES, WASTE) else FOUNDATION for place in (source, target))
        self.play(Move(card, source, target))
        return card


def _klondike_solver(game: _Replay, word: re.Match[str]) -> None:
    """`DR2` is two draws, `NEW` a redeal, `F3` a flip that we make anyway, and `57-2` two cards from pile 5 to 7."""
    if word["drawn"]:
        for _ in range(int(word["drawn"])):
            game.play(DRAW)
    elif word[0] == "NEW":
        game.play(REDEAL)
    elif word["source"]:
        game.shift(word["source"], word["target"], int(word["count"] or 1))


def _ksolve(game: _Replay, word: re.Match[str]) -> None:
    """The same, except that `DR6` turns six cards, which is two draws of three."""
    if not word["drawn"]:
        _klondike_solver(game, word)
        return
    left = len(game.position.stock) - int(word["drawn"])
    while len(game.position.stock) > left:
        game.play(DRAW)
    if len(game.position.stock) != left:
        raise IllegalMove(f"draws of {game.position.rules.draw} don't turn just so many cards")


def _minimal_klondike(game: _Replay, word: re.Match[str]) -> None:
    """`@` is a draw, after a redeal if need be. Two letters are two places, and as many cards move as will fit."""
    if word[0] == "@":
        if not game.position.stock:
            game.play(REDEAL)
        game.play(DRAW)
        return
    source, target = (_LETTERS[letter] for letter in word[0])
    run = game.cards(source)[::-1]
    fitting = (count for count, card in enumerate(run, 1) if card != UNSEEN and target in game.position.piles_for(card))
    game.shift(source, target, next(fitting, 1))


def _sigoden(game: _Replay, word: re.Match[str]) -> None:
    """`3D` is three draws, `R` a redeal, and `T5:T7@2` two cards from pile 5 to 7. Any suit may start `F1` to `F4`."""
    if not word["source"]:
        for _ in range(int(word["drawn"] or 1)):
            game.play(REDEAL if word[0] == "R" else DRAW)
        return
    source, target = (word[place].removeprefix("T") for place in ("source", "target"))
    if source.startswith(FOUNDATION):
        source = game.slots.get(source) or _suit_for(game, target)
    if target.startswith(FOUNDATION):
        game.slots[target] = game.shift(source, FOUNDATION).suit
    else:
        game.shift(source, target, int(word["count"] or 1))


def _suit_for(game: _Replay, pile: str) -> str:
    """The suit of a foundation that was started before these moves, told by the pile that its card goes to."""
    others = [card for card in game.position.foundation_tops if card.suit not in game.slots.values()]
    cards = [card for card in others if pile in game.position.piles_for(card)]
    if len(cards) > 1:
        raise DealError(f"both {listed(cards)} could come down to pile {pile}: write it as in {cards[0]} F-{pile}")
    return cards[0].suit if cards else ""


class Notation(NamedTuple):
    name: str
    word: re.Pattern[str]
    play: Callable[[_Replay, re.Match[str]], None]

    def words(self, line: str) -> Iterator[re.Match[str]] | None:
        """The moves of a tidy line in upper case, or `None` if it holds anything else."""
        return None if self.word.sub("", line).strip() else self.word.finditer(line)


_PAIR = regex(
    r"\b(?:DR(?P<drawn>\d\d?)|NEW|F[1-7]|(?P<source>[1-7WCDSH])(?P<target>[1-7CDSH])(?:-(?P<count>\d\d?))?)(?!\S)"
)
_COLON = regex(
    r"\b(?:(?P<drawn>\d\d?)?D|R|(?P<source>W|T[1-7]|F[1-4]):(?P<target>T[1-7]|F[1-4])(?:@(?P<count>\d\d?))?)(?!\S)"
)
NOTATIONS = (
    Notation("Klondike-Solver", _PAIR, _klondike_solver),
    Notation("KSolve", _PAIR, _ksolve),
    Notation("MinimalKlondike", re.compile("@|[A-L][B-L]"), _minimal_klondike),
    Notation("sigoden", _COLON, _sigoden),
)


def holds_moves(line: str) -> bool:
    """Whether a tidy line is all moves, in one of these notations."""
    return bool(line) and any(notation.words(line.upper()) for notation in NOTATIONS)


def read(lines: Sequence[Placed], start: Position, most: int) -> tuple[Move, ...]:
    """The moves of `lines`, each given with its place for a message, in the notation in which they are legal."""
    games: dict[str, _Replay] = {}
    faults: list[tuple[int, DealError]] = []
    for notation in NOTATIONS:
        if notation.words(lines[0][1].upper()):
            game = _Replay(start)
            try:
                _play(game, notation, lines, most)
                games[notation.name] = game
            except DealError as error:
                faults.append((game.words_read, error))
    if not games:
        raise max(faults, key=lambda fault: fault[0])[1]  # of the reading that got furthest
    won = [game for game in games.values() if game.position.is_won]
    readings = {tuple(game.moves) for game in won or games.values()}
    if len(readings) > 1:
        raise DealError(
            f"{listed(games)} both write moves like these, and mean different ones: write them as draw and 7H W-3"
        )
    return readings.pop()


def _play(game: _Replay, notation: Notation, lines: Sequence[Placed], most: int) -> None:
    for place, line in lines:
        words = notation.words(line.upper())
        if words is None:
            stranger = notation.word.sub("", line.upper()).split()[0]
            raise DealError(f"{quoted(stranger)} is not a move as {notation.name} writes them", kind="not-a-move").at(
                **place
            )
        for word in words:
            try:
                notation.play(game, word)
            except DealError as error:
                about = {"kind": error.message.kind, "solver": notation.name, "text": word[0], "why": error.message}
                raise type(error)("{solver}'s move {text}: {why}", **about).at(**place) from None
            game.words_read += 1
            if len(game.moves) > most:
                raise DealError(f"this is more than the limit of {most:,} moves", kind="limit").at(**place)
