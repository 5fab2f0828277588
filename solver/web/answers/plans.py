"""Moves as a player follows them, and the cards that they must then name."""

from collections.abc import Container, Sequence
from itertools import groupby

from ...cards import UNSEEN, Card
from ...klondike import DRAW, UNDO, Move, Position, describe_move
from ...klondike.referee.moves import PILES
from ...klondike.referee.trail import Trail
from ...klondike.words.listing import describe_going_back
from ...plain import plain
from .asking import Body
from .game import in_order

_ORDINALS = {1: "first (bottom)", 2: "second", 3: "third"}


def step(position: Position, moves: Sequence[Move], known: Container[Card]) -> Body:
    """One move, or several draws. Its words name no card that isn't `known`."""
    move = moves[0]
    is_known = move != DRAW and all(card in known for card in position.shown_by(move))
    words = describe_move(position, move, times=len(moves), peek=is_known)
    if move == DRAW and (top := position.replay(moves).waste[-1]) in known:
        words += f", so that {top.face} is on the waste"
    return _step(moves, words)


def _step(moves: Sequence[Move], words: str) -> Body:
    card, source, target = moves[0]
    return {"moves": plain(tuple(moves)), "card": plain(card), "from": source, "to": target, "words": words}


def described(trail: Trail, moves: Sequence[Move], done: int, known: Container[Card], top_only: bool) -> Body:
    """A plan from the end of `trail`, of which so many moves are `done`. It may begin by taking moves back.

    After the first `upto` of its moves, the cards that are `due` have to be named. Only a look through the stock has
    more moves after that.
    """
    steps, positions, trail = [], [trail.now], Trail(trail.positions[0], trail.moves)
    for _, group in groupby(enumerate(moves), lambda each: (each[1], each[0] < done)):
        same, before, played = [move for _, move in group], trail.now, list(trail.moves)
        for move in same:
            trail.play(move)
            positions.append(trail.now)
        if same[0] == UNDO:
            steps.append(_step(same, describe_going_back(trail.now, played[len(trail.moves) :])))
        else:
            steps.append(step(before, same, known))
        steps[-1]["upto"] = len(positions) - 1
    upto, due = max(done, moves.count(UNDO) - 1), list[Body]()  # No card is asked for on the way back.
    while upto < len(moves) and not due:
        due, upto = cards_due(positions[upto + 1], in_sight(positions[upto], moves[upto], top_only)), upto + 1
    if upto < len(moves):
        steps[-1]["words"] = f"Draw {len(moves) - done} times, and look at the cards each time"
    return {"moves": plain(tuple(moves)), "done": done, "steps": steps, "upto": upto, "due": due}


def in_sight(before: Position, move: Move, top_only: bool) -> int:
    """How many cards at the top of the waste the player sees after `move`."""
    return len(before.shown_by(move)) if move == DRAW and not top_only else 1


def cards_due(position: Position, drawn: int) -> list[Body]:
    """The `??` that lie in sight, the last `drawn` of the waste among them. `nth` counts all the `??` `in_order`.

    The advice counts on each of these, and would send the player back for any that wasn't named.
    """
    cards, places, end = in_order(position), [], 0
    for name, (down, up) in zip(PILES, position.piles, strict=False):
        end += len(down + up)
        places += [(end - 1, f"the new card in pile {name}", False)] if up else []
    end += len(position.waste)
    if position.waste:
        for place, index in enumerate(range(end - drawn, end - 1), 1):
            places.append((index, f"the {_ORDINALS.get(place, f'{place}th')} of the {drawn} cards drawn", True))
        places.append((end - 1, "the card on top of the waste", False))
    return [
        {"nth": cards[:index].count(UNSEEN), "words": words, "isCovered": is_covered}
        for index, words, is_covered in places
        if cards[index] == UNSEEN
    ]
