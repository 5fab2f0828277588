"""A hint that makes progress: following hints, each found afresh, ends in a win. docs/inside/analysis.md has the proof.

A card is *held* until it leaves the place where it was dealt; to move it is a *release*, which can't be undone. A
*plan* moves free cards to or from the foundations, turns the stock, and ends with one release that keeps the win.
The hint starts the cheapest plan.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from ...cards import SUITS, Card
from ..referee.moves import DRAW, FOUNDATION, PILES, REDEAL, WASTE, Move
from ..referee.position import Position

# Any positive costs would do for the proof. Worrying back is dearer than a trip through the stock, as it is to players.
_LIFT_COST = _TURN_COST = 1
_WORRY_COST = 30

Moves = tuple[Move, ...]
IsWinnable = Callable[[Position], bool]


class Plan(NamedTuple):
    """A plan, or the start of one. Its order is blind to which pile a free card lies in, as the proof needs."""

    cost: int
    release: tuple[object, ...]  # how its release ranks among others; empty if it has none yet
    moved: tuple[Card, ...]  # the cards moved to or from the foundations before that
    moves: Moves  # never compared, as no two plans agree in all the above


def find_hint(position: Position, is_winnable: IsWinnable) -> Move | None:
    """The move to play in a winnable position, or `None` if the game is won."""
    lifts = sorted(
        (card, moves[0]) for cost, card, moves in _foundation_moves(position) if (cost, len(moves)) == (_LIFT_COST, 1)
    )
    if not position.stock + position.waste and not any(position.is_locked(pile) for pile in position.piles):
        return lifts[0][1] if lifts else None  # all piles are runs, so the lowest card can go up
    plan = cheapest_plan(position, is_winnable)
    for card, lift in lifts:
        after = position.play(lift)
        if _is_low(position, card) and is_winnable(after) and cheapest_plan(after, is_winnable).cost <= plan.cost:
            return lift
    return plan.moves[0]


def cheapest_plan(start: Position, is_winnable: IsWinnable) -> Plan:
    """Dijkstra's search over the heights of the foundations, which between releases are all that matters."""
    turns = list(_turns(start))
    frontier = [Plan(0, (), (), ())]
    seen = set()
    while frontier:
        plan = heappop(frontier)
        position = start.replay(plan.moves)
        if plan.release:
            if is_winnable(position):
                return plan
        elif position.foundations not in seen:
            seen.add(position.foundations)
            for cost, card, moves in _foundation_moves(position):
                heappush(frontier, Plan(plan.cost + cost, (), (*plan.moved, card), plan.moves + moves))
            for cost, rank, moves in _releases(position, turns):
                heappush(frontier, Plan(plan.cost + cost, rank, plan.moved, plan.moves + moves))
    raise RuntimeError(f"no move keeps the win of a winnable position. Please report it:\n{start}")


def _foundation_moves(position: Position) -> Iterator[tuple[int, Card, Moves]]:
    """Each free card that can go to or from a foundation, with the cost and the moves."""
    for name, pile in zip(PILES, position.piles, strict=False):
        for card in pile.up[position.is_locked(pile) :]:
            if moves := _going_up(position, card, name):
                yield _LIFT_COST, card, moves
    if position.rules.worry_back:
        for card in position.foundation_tops:
            if moves := _going_down(position, card, FOUNDATION):
                yield _WORRY_COST, card, moves


def _releases(position: Position, turns: list[tuple[Card, Moves]]) -> Iterator[tuple[int, tuple[object, ...], Moves]]:
    """Each release, with its cost, its rank and its moves. Low cards go up first; then deep piles are dug out."""
    releasable = [(card, WASTE, 0, turning) for card, turning in turns]
    for name, pile in zip(PILES, position.piles, strict=False):
        if position.is_locked(pile):
            releasable.append((pile.up[0], name, len(pile.down), ()))
    for card, source, depth, turning in releasable:
        for is_up, moves in enumerate((_going_down(position, card, source), _going_up(position, card, source))):
            if moves:
                rank = (not (is_up and _is_low(position, card)), -depth, card, is_up)
                yield _TURN_COST * len(turning), rank, turning + moves


def _turns(position: Position) -> Iterator[tuple[Card, Moves]]:
    """Each card that draws and redeals can bring to the top of the waste, with the fewest that do."""
    turning: Moves = ()
    seen = set()
    while position.waste not in seen:
        seen.add(position.waste)
        if position.waste:
            yield position.waste[-1], turning
        move = DRAW if position.stock else REDEAL
        if move == REDEAL and move not in position.legal_moves():
            return
        position, turning = position.play(move), (*turning, move)


def _going_up(position: Position, card: Card, source: str) -> Moves:
    """The moves that put `card` on its foundation, after shifting any that cover it; none if that can't be."""
    if position.foundations[SUITS.index(card.suit)] != card.rank - 1:
        return ()
    run = (card,) if source == WASTE else position.piles[PILES.index(source)].up
    if card == run[-1]:
        return (Move(card, source, FOUNDATION),)
    shifts = _going_down(position, run[run.index(card) + 1], source)
    return (*shifts, Move(card, shifts[-1].source, FOUNDATION)) if shifts else ()


def _going_down(position: Position, card: Card, source: str) -> Moves:
    """The moves that put `card` on a pile, after emptying one if it must; none if that can't be."""
    if moves := _onto_a_pile(position, card, source):
        return moves
    for name, (down, up) in zip(PILES, position.piles, strict=False) if position.rules.empty == "any" else ():
        if not down and (shift := _onto_a_pile(position, up[0], name)):
            # The run that has moved may be the one that holds `card`.
            return (*shift, Move(card, shift[0].target if name == source else source, name))
    return ()


def _onto_a_pile(position: Position, card: Card, source: str) -> Moves:
    """The move of `card` to its first bare parent, or else to the first empty pile that takes it."""
    piles = sorted(position.piles_for(card), key=lambda name: not position.piles[PILES.index(name)].up)
    return tuple(Move(card, source, pile) for pile in piles[:1])


def _is_low(position: Position, card: Card) -> bool:
    """Whether a player would send `card` up without a thought."""
    return card.rank <= min(position.foundations) + 2
