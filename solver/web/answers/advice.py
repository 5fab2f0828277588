"""Advice as the table gives it. The review asks in the same way, so that their figures agree."""

import math

from ... import api
from ...budgets import budget_for
from ...cards import DECK, UNSEEN, Card
from ...klondike import DRAW, Move, Position
from ...klondike.advice.advice import Advice, ExpectedCards
from ...klondike.advice.sight import is_showing
from ...klondike.reasons import core_of
from ...odds import Odds
from ...options import checked
from ...plain import plain
from ...text import counted, percent
from .asking import MAX_SECONDS, MEMORY, Body, Progress, limits, reading
from .plans import described
from .play import money

Plan = tuple[tuple[Move, ...], Body]
"""Moves, and the outlook of a player who makes them."""

_WHY_LOOK = "Knowing the stock makes the advice much better, and with any number of passes a look costs nothing."
_WHY_DRAW = "Nothing on the table is as good as seeing more of the stock."


def advise(body: Body, progress: Progress) -> Body:
    """The plans for a `position` as its player knows it, the best first."""
    with reading():
        position, goal, is_quick = api.parse(str(body["position"])), body["goal"], bool(body["isQuick"])
        if not isinstance(position, Position):
            raise TypeError
    known = set(position.cards()) - {UNSEEN}
    found = plans(position, goal, is_quick, progress)
    return {"plans": [described(position, moves, 0, known) | {"outlook": outlook} for moves, outlook in found]}


def plans(position: Position, goal: str, is_quick: bool, progress: Progress) -> list[Plan]:
    advice = api.advise(position, goal=goal, trials=0 if is_quick else None, **limits(progress))
    assert isinstance(advice, Advice)
    core = plain(losing_cards(position, progress)) if advice.chance.high == 0 else []

    def outlook(chance: Odds, cards: ExpectedCards | None) -> Body:
        return outlook_of(chance) | {"core": core} | (_for_money(cards, chance) if cards else {})

    best, words = outlook(advice.chance, advice.cards), {}
    if position.is_won:
        words = {"headline": "Won", "detail": ""}
    elif advice.stuck:
        more = sum(position.replay(advice.last_moves).foundations) - sum(position.foundations)
        detail = "No play wins, or brings another card into play."
        detail += f" You can still send up {counted(more, 'card')}." if more else ""
        words = {"detail": detail} | ({} if advice.cards else {"headline": "Stuck", "state": "lost"})
    elif advice.cards and not advice.moves and not is_showing(position):
        words = {"headline": "Stop here", "detail": "No play is likely to gain a card."}
    others = [(plan.moves, outlook(plan.chance, plan.cards)) for plan in advice.alternatives]
    return [_with_reason(position, advice.moves or advice.last_moves, best | words), *others]


def losing_cards(lost: Position, progress: Progress) -> tuple[Card, ...]:
    """The core of a proof that the game is lost, if one is quick to make."""
    return core_of(lost, budget_for(checked({"timeout": MAX_SECONDS, "memory": MEMORY}), progress=progress))


def outlook_of(chance: Odds) -> Body:
    """Only an exact chance is called certain, and `percent` rounds no other to 0% or 100%."""
    figure = percent(chance.share)
    state, headline, detail = "", f"{figure.capitalize()} {'chance ' * figure[0].isdigit()}to win", ""
    if chance.low == 1:
        state, headline, detail = "keeps", "A sure win", "Keep to the advice, and you can't lose."
    elif chance.high == 0:
        state, headline, detail = (
            "lost",
            "Can't be won",
            "No play wins, however the unseen cards lie. Here is the best try.",
        )
    return {"share": chance.share, "figure": figure, "state": state, "headline": headline, "detail": detail}


def _for_money(cards: ExpectedCards, chance: Odds) -> Body:
    """In a game for money, the share is of the deck, and a game that can't be won is still worth playing."""
    figure, words = money(cards.mean), {}
    if chance.low < 1:
        headline = f"You end on {figure}" if cards.low == cards.high else f"Expect about {figure}"
        detail = "This game can't be won, but cards still pay." if chance.high == 0 else ""
        words = {"state": "", "headline": headline, "detail": detail}
    return {"share": cards.mean / len(DECK), "figure": figure} | words


def _with_reason(position: Position, moves: tuple[Move, ...], outlook: Body) -> Plan:
    """A plan that only draws says why. If it loses nothing, it goes on to the stock's last unseen card."""
    rules, stock = position.rules, position.stock
    if set(moves) != {DRAW} or outlook["state"] or UNSEEN not in stock:
        return moves, outlook
    # After a redeal, the same cards come to the top again only if the waste is a whole number of draws.
    if rules.passes is not None or len(position.waste) % rules.draw:
        return moves, outlook | {"detail": _WHY_DRAW}
    draws = math.ceil((len(stock) - stock[::-1].index(UNSEEN)) / rules.draw)
    return (DRAW,) * draws, outlook | {"detail": _WHY_LOOK}
