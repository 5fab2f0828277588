"""What a player sees of a game, and how far a line goes before it shows them more."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import permutations

from ...cards import UNSEEN, Card, names
from ...errors import IllegalMove
from ..referee.moves import PILES, Move
from ..referee.position import Pile, Position
from ..referee.trail import Trail


def blinded(position: Position, hide_stock: bool = False) -> Position:
    """`position` with `??` for every face-down card of its piles, and perhaps for a stock that is yet to be seen."""
    if hide_stock:
        return position.seen()
    return hidden(position, {card for pile in position.piles for card in pile.down} - {UNSEEN})


def hidden(position: Position, cards: Collection[Card]) -> Position:
    """`position` with `??` for these cards."""
    if not cards:
        return position
    piles = tuple(Pile(_masked(down, cards), _masked(up, cards)) for down, up in position.piles)
    return position._with(piles=piles, stock=_masked(position.stock, cards), waste=_masked(position.waste, cards))


def in_filling_order(position: Position, cards: Sequence[Card]) -> list[Card]:
    """Cards for the `??` of the piles, the waste and the stock, in the order that `Position.filled` takes them.

    That has the stock before the waste. The order given here stays the same through a game, as no move changes it.
    """
    stock = len(cards) - position.stock.count(UNSEEN)
    waste = stock - position.waste.count(UNSEEN)
    return [*cards[:waste], *cards[stock:], *cards[waste:stock]]


def _masked(row: Iterable[Card], cards: Collection[Card]) -> tuple[Card, ...]:
    return tuple([UNSEEN if card in cards else card for card in row])


def as_played(
    deal: Position, moves: Sequence[Move], unseen: Iterable[Card], hide_stock: bool, top_only: bool = False
) -> tuple[Position, tuple[Move, ...]]:
    """A game as its player saw it: the deal with `??`, and each move with the cards that it showed.

    The `unseen` cards were given as `??`. One that has since been deduced is hidden again unless a move names it, as
    the deduction drew on the face-down cards. A player who sees the `top_only` may have missed any card of the stock
    and waste but the one on top, so `hide_stock` hides them all, and each draw shows just its top card.
    """
    secret = set(unseen).difference(*((move.card, *move.shown) for move in moves))
    missed = {*deal.stock, *deal.waste[:-1]} if hide_stock and top_only and deal.rules.draw > 1 else set()
    start = blinded(hidden(deal, secret | missed), hide_stock)
    real, view, told = Trail(deal), Trail(start), []
    for move in moves:
        real.play(move)
        move, shown = Move(*move), shown_by(view.now, move, top_only)
        if UNSEEN in shown:
            row = real.now.piles[int(move.source) - 1].up if move.source in PILES else real.now.waste
            move = Move.parse(f"{move} = {names(_masked(row[-len(shown) :], secret))}")
        view.play(move)
        told.append(move)
    return start, tuple(told)


def without_deduction(positions: Sequence[Position], told: Sequence[Move], hide_stock: bool) -> list[Position]:
    """The positions of a game from `as_played`, with `??` again for a last unseen card that the referee filled in."""
    now = positions[-1]
    deduced = set(blinded(now, hide_stock).unseen).difference(now.unseen, *(move.shown for move in told))
    return [hidden(position, deduced) for position in positions]


def shown_by(position: Position, move: Move, top_only: bool) -> tuple[Card, ...]:
    """The cards that a move shows to a player, who may see only the top one of those that a draw turns."""
    return position.shown_by(move)[-1 if top_only else 0 :]


def sees_top_only(start: Position, moves: Iterable[Move]) -> bool:
    """Whether the player left a `??` unnamed in the last draw that turned one and covered it."""
    if start.rules.draw == 1 or UNSEEN not in start.stock + start.waste:
        return False
    trail, is_missed = Trail(start), False
    for move in moves:
        turned = trail.now.shown_by(move)
        trail.play(move)
        if UNSEEN in turned[:-1]:
            is_missed = UNSEEN in trail.now.waste[-len(turned) : -1]
    return is_missed


def until_shown(
    start: Position, moves: Iterable[Move], top_only: bool = False, *, may_end: bool = False
) -> tuple[Move, ...]:
    """`moves`, as far as the referee sees one show a card."""
    return to_the_card(start, moves, top_only, may_end=may_end)[0]


def to_the_card(
    start: Position, moves: Iterable[Move], top_only: bool, *, may_end: bool = False
) -> tuple[tuple[Move, ...], Position]:
    """The same, and the position after them. A failure is our fault, and must not pass for bad input."""
    position, played, fault = start, [], "it shows no card"
    try:
        for move in moves:
            before, position = position, position.play(move)
            played.append(move)
            if UNSEEN in shown_by(before, move, top_only):
                return tuple(played), position
        if may_end:
            return tuple(played), position
    except IllegalMove as error:
        fault = str(error)
    raise RuntimeError(f"the referee rejects a plan ({fault}). Please report this position:\n{start}")


def is_showing(position: Position, turned: int = 1) -> bool:
    """Whether a `??` lies face up, on a pile or among the cards just `turned` onto the waste."""
    return UNSEEN in position.waste[-turned:] or (UNSEEN,) in [pile.up for pile in position.piles]


def outcomes(position: Position, turned: int = 1) -> Iterator[Position]:
    """The position with each way to name those `??`."""
    rows = [(row, is_up) for down, up in position.piles for row, is_up in ((down, False), (up, True))]
    rows += [(position.stock + position.waste[:-turned], False), (position.waste[-turned:], True)]
    in_sight = [is_up for row, is_up in rows for card in row if card == UNSEEN]
    for cards in map(iter, permutations(position.unseen, sum(in_sight))):
        yield position.filled(next(cards) if is_up else UNSEEN for is_up in in_sight)
