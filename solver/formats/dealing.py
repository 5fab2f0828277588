"""The last step of reading: parsed cards get their rules, and become a `Deal`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from .. import klondike
from ..cards import CODES, UNSEEN
from ..deal import Deal, History
from ..errors import DealError
from ..games import Position, game_of
from ..klondike.referee.trail import Trail
from ..messages import Message
from ..options import KLONDIKE_RULES
from .header import KLONDIKE, TENS, Header
from .parsed import Parsed
from .piles import dealing_order


def deal_of(parsed: Parsed, header: Header, id: str | None = None) -> tuple[Deal, list[Message]]:
    """The deal, and the warnings about it. An option wins over the deal's own rule, and that over a header line."""
    own = header.under(parsed.rules)
    deal = _dealt(parsed.cards, parsed.game, own)
    history = parsed.history and _under_its_rules(parsed.history, deal)
    assert deal.rules
    return deal._replace(id=id, history=history), [
        *parsed.warnings,
        *_ignored_lines(parsed, header, own, deal.rules.game),
    ]


def _dealt(cards: bytes | Position, game: str | None, header: Header) -> Deal:
    if isinstance(cards, bytes):
        rules = header.rules(game)
        if not (header.get("redeals_used") and rules.game == KLONDIKE):
            return Deal(None, rules, cards)
        cards = game_of(rules).deal(cards, rules)  # a deck has no place for the redeals
    changes = {}
    if isinstance(cards, klondike.Position):
        deck = dealing_order(cards) if header.game_of_deck() == TENS else None
        if deck and UNSEEN not in deck:  # a new deal of Klondike is also a deck, which can be played as the other game
            return _dealt(bytes(CODES[card] for card in deck), None, header)
        changes["redeals_used"] = header.get("redeals_used", cards.redeals_used)
    changes["rules"] = header.rules(cards.game)
    if any(getattr(cards, name) != value for name, value in changes.items()):
        cards = replace(cards, **changes)
    return Deal(None, cards.rules, layout=cards)


def _under_its_rules(history: History, deal: Deal) -> History | None:
    """A saved game's moves, if they still lead to its position under the rules that it has been given."""
    start, moves = history
    with suppress(DealError):
        if isinstance(deal.rules, klondike.Rules) and (start := replace(start, rules=deal.rules)):
            return (start, moves) if Trail(start, moves).now == deal.layout else None
    return None


def _ignored_lines(parsed: Parsed, header: Header, own: Header, game: str) -> Iterator[Message]:
    """A warning for each header line that has no effect on the deal."""
    for name, line in header.lines.items():
        is_overruled = name in parsed.rules and name not in header.options
        is_for_other_game = name == "variant" if game == KLONDIKE else name in (*KLONDIKE_RULES, "vegas")
        if is_overruled and header.settings.get(name, parsed.rules[name]) != parsed.rules[name]:
            why = "a deal below it that says otherwise"
        elif is_for_other_game and not own.get("game"):  # which suggests that the other game was meant
            why = f"a deal of {game.title()}"
        else:
            continue
        yield Message("this {name} line is ignored for {why}", kind="ignored-line", name=name, why=why).at(line=line)
