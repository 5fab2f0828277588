"""A table of Klondike that is being entered: how it looks, which cards can't come next, and what it still lacks."""

from itertools import chain

from ...cards import DECK, SUITS, UNSEEN, Card
from ...errors import DealError
from ...klondike import Pile, Position, Rules
from ...klondike.referee.moves import FOUNDATION, PILES
from ...klondike.referee.rules import fits_on
from ...options import MAX_STOCK
from ...text import counted
from ..placing import Cards, lay_out
from ..words import for_players
from .asking import Body, reading


def piles_view(game: Body) -> Body:
    """The player gives the cards that show, and counts the rest. Those that are left over lie under the waste."""
    with reading():
        draft, rules = game["draft"], Rules(**game["rules"])
        piles = [Pile(_cards(pile["down"] or ()), _cards(pile["up"])) for pile in draft["piles"]]
        piles = [pile if pile.up or draft["isNew"] else Pile() for pile in piles]
        showing, heights = _cards(draft["waste"]), [int(height) for height in draft["foundations"]]
        left = len(DECK) - sum(map(len, chain(*piles))) - sum(heights) - len(showing)
        count = MAX_STOCK if draft["isNew"] else draft["stock"]
        rest = (_cards(draft["rest"]) + (UNSEEN,) * len(DECK))[: count if draft["isNew"] else max(left, 0)]
        # Until the counts add up, the cards that are left over are shown nowhere.
        buried = rest[count:] if count is not None and showing and left + len(showing) <= MAX_STOCK else ()
        cards = Cards(piles, (rest + (UNSEEN,) * MAX_STOCK)[: count or 0], buried + showing, heights, rules)
        lack, deal = _lack(draft, left, rules), None
        view = {"scene": lay_out(cards).to_dict(), "refusals": _refusals(cards, draft), "buried": len(buried)}
    if not lack:
        try:
            deal = Position(tuple(piles), rest[:count], buried + showing, tuple(heights), draft["redeals"] or 0, rules)
        except DealError as error:
            lack = for_players(error)
    return view | {"lack": lack, "deal": deal and deal.to_dict()}


def _cards(names: list[str] | tuple[()]) -> tuple[Card, ...]:
    return tuple(map(Card.parse, names))


def _lack(draft: Body, left: int, rules: Rules) -> str:
    """The first thing that keeps the game from starting. `left` cards are for the stock, and under the waste."""
    for name, pile in zip(PILES, draft["piles"], strict=True):
        if not pile["up"] and (draft["isNew"] or pile["down"]):
            return f"Pile {name} needs its face-up card."
        if pile["up"] and pile["down"] is None:
            return f"Count the face-down cards of pile {name}."
    if draft["isNew"]:
        return ""
    count, showing = draft["stock"], len(draft["waste"])
    if count is None:
        return "Count the cards in the stock."
    missing = left + showing - MAX_STOCK if showing else left - count
    if count > left:
        return f"That makes {counted(count - left, 'card')} too many. Check the counts and the foundations."
    if missing > 0:
        return f"The table is {counted(missing, 'card')} short. Check the counts, the foundations and the waste."
    if draft["redeals"] is None and (rules.passes or 1) > 1:
        return "Say how many times you have turned the waste over."
    return ""


def _refusals(cards: Cards, draft: Body) -> dict[str, str]:
    """Why each card that can't be the next in the draft's `place` can't."""
    place = draft["place"]
    rows = {f"in pile {name}": down + up for name, (down, up) in zip(PILES, cards.piles, strict=True)}
    rows |= {"in the stock": _cards(draft["rest"]), "in the waste": tuple(cards.waste)}
    homes = {card: where for where, row in rows.items() for card in row}
    run = cards.piles[PILES.index(place)].up if place in PILES and not draft["isNew"] else ()

    def refusal(card: Card) -> str:
        if place == FOUNDATION:
            under = next((other for other in homes if other.suit == card.suit and other.rank <= card.rank), None)
            return (
                f"{under.face} is {homes[under]}, so that foundation can't have reached {card.face}." if under else ""
            )
        if card.rank <= cards.foundations[SUITS.index(card.suit)]:
            return f"{card.face} is on its foundation already."
        if card in homes:
            return f"{card.face} is {homes[card]} already. If that is wrong, tap it there and change it."
        if run and not fits_on(card, run[-1], cards.rules.build):
            advice = "Start from the pile's highest face-up card, or check the Rules."
            return f"{card.face} doesn't go on {run[-1].face}. {advice}"
        return ""

    return {str(card): words for card in DECK if (words := refusal(card))}
