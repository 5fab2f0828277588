"""A game of Klondike as the table keeps it. static/types.js describes its JSON."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from ...cards import DECK, UNSEEN, Card, names
from ...errors import DealError, IllegalMove
from ...formats import saved
from ...klondike import UNDO, Move, Position
from ...klondike.advice.sight import hidden, in_filling_order
from ...klondike.referee.trail import Trail
from ...options import check_choice
from ...plain import plain
from .asking import Body, reading

# What a saved game has no line for is written in comments, which the table reads and the commands pass over.
_GOALS = {"win": "# Played for the win", "cards": "# Played for money"}
_TOP_ONLY = "# A draw shows only its top card"
_MAY_UNDO = "# The advice may take moves back"
_AT = "# The player has gone back to move "


@dataclass(frozen=True)
class Game:
    """`positions` has the deal, with every card that is known of it, and what each of the `moves` makes of that.

    The player stands after `at` moves. `known` says after how many moves they first knew each card that they know.
    The moves are all that were made, so an `UNDO` among them takes one back without erasing it.
    """

    positions: list[Position]
    moves: list[Move]
    at: int
    known: dict[Card, int]
    is_dealt: bool
    is_top_only: bool
    may_undo: bool
    goal: str
    misfits: list[Move]

    @classmethod
    def read(cls, data: Body) -> Game:
        """The game with the moves that fit its deal and its rules. The others are its `misfits`."""
        with reading():
            deal = Position.from_dict(data["deal"] | {"rules": data["rules"]})
            if len(data["moves"]) > saved.MAX_PLAYED:
                raise DealError(f"a game may have at most {saved.MAX_PLAYED:,} moves")
            given = [Move.parse(text) for text in data["moves"]]
            known = {Card.parse(card): _within(since, given) for card, since in data["known"].items()}
            at, is_dealt = _within(data["at"], given), bool(data["isDealt"])
            goal = check_choice("the goal", data["goal"], tuple(_GOALS))
            is_top_only, may_undo = bool(data.get("isTopOnly")), bool(data.get("mayUndo"))
        deal = _with_cards_shown(deal, given, known)
        if len(last := deal.unseen) == 1:
            deal, known[last[0]] = deal.deduced(), max(known.values(), default=0)

        positions, moves, misfits, kept = [deal], [], [], [0]
        origins: list[Position | None] = []  # where each move that stands was made, or None if it is a misfit
        for move in given:
            if move == UNDO and origins:
                origin = origins.pop()
                step = (UNDO, origin) if origin else None
            else:
                step = _fitted(positions[-1], Move(*move))
                origins += [positions[-1] if step else None] * (move != UNDO)
                misfits += [] if step else [move]
            if step:
                moves.append(step[0])
                positions.append(step[1])
            kept.append(len(moves))

        # The cards of a copied game were all entered by its player. Those of a dealt one are known once they show.
        in_deal = set(deal.cards()) - {UNSEEN}
        given_cards = dict.fromkeys(in_deal.intersection(deal.seen().cards()) if is_dealt else in_deal, 0)
        known = given_cards | {card: kept[since] for card, since in known.items() if card in in_deal}
        known |= dict.fromkeys(in_deal.intersection(chain(deal.waste[-1:], *(up for _, up in deal.piles))), 0)
        for number, (before, move) in enumerate(zip(positions, moves, strict=False), 1):
            shown = before.shown_by(move)
            # Of several cards drawn, someone who copies a game may have seen only the top one.
            for card in in_deal.intersection(shown if is_dealt else shown[-1:]):
                known[card] = min(known.get(card, number), number)
        return cls(positions, moves, kept[at], known, is_dealt, is_top_only, may_undo, goal, misfits)

    def to_dict(self) -> Body:
        deal = {key: value for key, value in self.positions[0].to_dict().items() if key not in ("version", "game")}
        known = {str(card): self.known[card] for card in DECK if card in self.known}
        return {
            "rules": deal.pop("rules"),
            "deal": deal,
            "moves": plain(tuple(self.moves)),
            "at": self.at,
            "known": known,
        }

    @property
    def seen(self) -> Position:
        """Where the player stands, with every card that they have ever seen."""
        return _showing(self.positions[self.at], self.known)

    def seen_then(self, count: int, also: Iterable[Card] = ()) -> Position:
        """The position after `count` moves, as the player knew it then."""
        return _showing(self.positions[count], {*also, *(card for card, n in self.known.items() if n <= count)})

    def trail(self, count: int) -> Trail:
        """The first `count` moves, without those that were taken back."""
        return Trail(self.positions[0], self.moves[:count])

    def for_advice(self) -> str:
        """Where the player stands. Advice that may take moves back also needs the way there, as a saved game."""
        if not self.may_undo:
            return str(self.seen)
        return saved.write(_showing(self.positions[0], self.known), self.trail(self.at).moves)

    def text(self) -> str:
        """The saved game, with any moves that the player has gone back over."""
        notes = [_GOALS[self.goal], *[_TOP_ONLY] * self.is_top_only, *[_MAY_UNDO] * self.may_undo]
        notes += [f"{_AT}{self.at}"] if self.at < len(self.moves) else []
        return "\n".join([*notes, self._saved()])

    def _saved(self) -> str:
        """A card that a move taught the player is written with that move."""
        deal, moves = self.positions[0], list(self.moves)
        if self.is_dealt:
            return saved.write(deal, moves)
        taught: set[Card] = set()
        for number, (before, move) in enumerate(zip(self.positions, self.moves, strict=False), 1):
            shown = before.shown_by(move)
            if new := {card for card in shown if self.known.get(card) == number}:
                taught |= new
                seen = (card if self.known.get(card, 0) <= number else UNSEEN for card in shown)
                moves[number - 1] = Move.parse(f"{move} = {names(seen)}")
        if not deal.unseen and len(deduced := {card for card, since in self.known.items() if since} - taught) == 1:
            taught |= deduced
        return saved.write(hidden(deal, taught), moves)


def noted_in(text: str) -> Body:
    """The parts of a game that `Game.text` wrote in comments."""
    lines = [line.strip() for line in text.splitlines()]
    goals = [goal for goal, note in _GOALS.items() if note in lines]
    at = re.search(rf"^{_AT}(\d{{1,9}})\s*$", text, re.MULTILINE)
    parts = {"goal": goals[0] if goals else None, "isTopOnly": _TOP_ONLY in lines or None, "at": at and int(at[1])}
    parts["mayUndo"] = _MAY_UNDO in lines or None
    return {name: part for name, part in parts.items() if part is not None}


def in_order(position: Position) -> list[Card]:
    """The cards off the foundations, in an order in which no move lets one `??` pass another."""
    return [
        card for row in (*(down + up for down, up in position.piles), position.waste, position.stock) for card in row
    ]


def _within(count: int, moves: Sequence[Move]) -> int:
    return max(0, min(int(count), len(moves)))


def _showing(position: Position, cards: Collection[Card]) -> Position:
    secret = set(in_order(position)).difference(cards, [UNSEEN])
    return position if len(secret) + len(position.unseen) == 1 else hidden(position, secret)  # the last is deduced


def _fitted(position: Position, move: Move) -> tuple[Move, Position] | None:
    """`move` and where it leads. After a correction, its card may have to come from another place."""
    try:
        return move, position.play(move)
    except IllegalMove:
        alike = (each for each in position.legal_moves() if move.card and each[::2] == move[::2])
        return next(((each, position.play(each)) for each in alike), None)


def _with_cards_shown(deal: Position, moves: Sequence[Move], known: dict[Card, int]) -> Position:
    """`deal` with the cards that the `moves` name, as in `7C 7-2 = 2C`, each noted in `known`."""
    trail = Trail(deal)
    for number, move in enumerate(moves if any(move.shown for move in moves) else (), 1):
        trail.play(move)
        if move.shown:
            unnamed = trail.positions[-2].play(Move(*move))
            cards = [new for old, new in zip(in_order(unnamed), in_order(trail.now), strict=True) if old == UNSEEN]
            known |= dict.fromkeys(set(cards) - {UNSEEN}, number)
            deal = deal.filled(in_filling_order(deal, cards))
    return deal
