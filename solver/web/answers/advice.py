"""Advice as the table gives it. The review asks in the same way, so that their figures agree."""

from ... import api, formats
from ...budgets import budget_for
from ...cards import DECK, UNSEEN
from ...kernel.limits import Budget
from ...klondike import DRAW, UNDO, Move, Position
from ...klondike.advice import undoing
from ...klondike.advice.advice import Advice, ExpectedCards
from ...klondike.advice.sight import is_showing
from ...klondike.reasons import cards_to_blame
from ...klondike.referee.trail import Trail
from ...odds import Odds
from ...options import checked
from ...solutions import whole_game
from ...text import counted, percent
from ..words import parts_told
from .asking import MAX_SECONDS, MEMORY, Body, Progress, limits, reading
from .plans import described
from .play import money

Plan = tuple[tuple[Move, ...], Body]
"""Moves, and the outlook of a player who makes them."""

_WHY_LOOK = "The advice is much better once it knows the stock, and looking costs you nothing."
_WHY_DRAW = "No move on the table is as good as seeing more of the stock."
_NO_WAY_OUT = "Lost, even with Undo", "No moves can win this deal, even from its start, however the unseen cards lie."
_LOST_BEFORE = (
    "Lost before it was entered",
    "No moves can win from the table that was entered, but the deal itself may be winnable. "
    "Start it again in your own game, and enter it as a new deal.",
)


def advise(body: Body, progress: Progress) -> Body:
    """The plans for a `position` as its player knows it, the best first. With `mayUndo`, it is a saved game."""
    with reading():
        source, goal, is_quick = formats.read(str(body["position"]), {}), body["goal"], bool(body["isQuick"])
        top_only = bool(body.get("isTopOnly"))
        if not isinstance(source.position, Position):
            raise TypeError
    trail = Trail(*whole_game(source, None))
    known = set(trail.now.cards()) - {UNSEEN}
    if body.get("mayUndo"):
        found = [_plan_with_undo(trail, is_quick, progress, top_only)]
    else:
        found = plans(trail.now, goal, is_quick, progress, top_only=top_only)
    return {"plans": [described(trail, moves, 0, known, top_only) | {"outlook": each} for moves, each in found]}


def plans(position: Position, goal: str, is_quick: bool, progress: Progress, *, top_only: bool = False) -> list[Plan]:
    advice = api.advise(position, goal=goal, trials=0 if is_quick else None, top_only=top_only, **limits(progress))
    assert isinstance(advice, Advice)
    blame = losing_cards(position, progress) if advice.chance.high == 0 else {"core": []}

    def outlook(chance: Odds, cards: ExpectedCards | None) -> Body:
        return outlook_of(chance) | blame | (_for_money(cards, chance) if cards else {})

    best, words = outlook(advice.chance, advice.cards), Body()
    if position.is_won:
        words = {"headline": "Won", "detail": ""}
    elif advice.stuck:
        more = sum(position.replay(advice.last_moves).foundations) - sum(position.foundations)
        detail = "No moves can win this game, or bring a new card into play."
        detail += f" You can still put {counted(more, 'card')} on the foundations." if more else ""
        detail += " Time ran out, so more cards may be able to go there." if advice.cut_short else ""
        words = {"detail": detail, "isStuck": True}
        words |= {} if advice.cards else {"headline": "This game is lost", "state": "lost"}
    elif advice.cards and not advice.moves and not is_showing(position):
        words = {
            "headline": "Stop here",
            "detail": "Playing on is not likely to get another card onto the foundations.",
        }
    others = [(plan.moves, outlook(plan.chance, plan.cards)) for plan in advice.alternatives]
    return [_with_reason(position, advice.moves or advice.last_moves, best | words, top_only), *others]


def _plan_with_undo(trail: Trail, is_quick: bool, progress: Progress, top_only: bool) -> Plan:
    """It plays for the win, whatever the game's goal.

    `api.advise` would take a card that was left unnamed in a draw to mean that the player sees only the top ones.
    """
    positions = trail.in_hindsight()
    advice = undoing.advise(positions, trail.moves, _budget(progress), 0 if is_quick else None, 0, top_only)
    outlook: Body = outlook_of(advice.chance) | {"core": []}
    if advice.stuck:
        is_new = positions[0].is_new
        headline, detail = _NO_WAY_OUT if is_new else _LOST_BEFORE
        outlook |= losing_cards(trail.now, progress)
        return (), outlook | {"headline": headline, "detail": detail, "isStuck": True, "mayRestart": not is_new}
    outlook["headline"] = outlook["headline"].removesuffix(" to win") + " with Undo"
    return _with_reason(trail.now, (UNDO,) * advice.back + advice.moves, outlook, top_only)


def losing_cards(lost: Position, progress: Progress, lead: str = "") -> Body:
    """The cards that lose the game, if they are quick to find, and any words on their parts, each after the `lead`."""
    parts = {str(card): part for card, part in parts_told(cards_to_blame(lost, _budget(progress))).items()}
    return {"core": list(parts), "parts": {card: lead + part for card, part in parts.items() if part}}


def _budget(progress: Progress) -> Budget:
    return budget_for(checked({"timeout": MAX_SECONDS, "memory": MEMORY}), progress=progress)


def outlook_of(chance: Odds) -> Body:
    """Only an exact chance is called certain, and `percent` rounds no other to 0% or 100%."""
    figure = percent(chance.share)
    is_rough = chance.low < chance.high and figure[0].isdigit()
    state, headline, detail = "", f"About {figure} to win" if is_rough else f"{figure.capitalize()} to win", ""
    if chance.low == 1:
        state, headline, detail = "keeps", "A sure win", "Keep to the advice, and you can't lose."
    elif chance.high == 0:
        state, headline, detail = (
            "lost",
            "Can't be won",
            "No moves can win, however the unseen cards lie. Here is the best try.",
        )
    return {"share": chance.share, "figure": figure, "state": state, "headline": headline, "detail": detail}


def _for_money(cards: ExpectedCards, chance: Odds) -> Body:
    """In a game for money, the share is of the deck, and a game that can't be won is still worth playing."""
    figure, words = money(cards.mean), {}
    if chance.low < 1:
        headline = f"You end on {figure}" if cards.low == cards.high == round(cards.mean) else f"Expect about {figure}"
        detail = "This game can't be won, but cards still pay." if chance.high == 0 else ""
        words = {"state": "", "headline": headline, "detail": detail}
    return {"share": cards.mean / len(DECK), "figure": figure} | words


def _with_reason(position: Position, moves: tuple[Move, ...], outlook: Body, top_only: bool) -> Plan:
    """A plan that only draws says why. If it loses nothing, it goes on to the last draw that shows a new card."""
    rules, stock = position.rules, position.stock
    if set(moves) != {DRAW} or outlook["state"] or UNSEEN not in stock:
        return moves, outlook
    # After a redeal, the same cards come to the top again only if the waste is a whole number of draws.
    if rules.passes is not None or len(position.waste) % rules.draw:
        return moves, outlook | {"detail": _WHY_DRAW}
    draws = [stock[start : start + rules.draw] for start in range(0, len(stock), rules.draw)]
    telling = [count for count, cards in enumerate(draws, 1) if UNSEEN in (cards[-1:] if top_only else cards)]
    return (DRAW,) * max([len(moves), *telling]), outlook | {"detail": _WHY_LOOK}
