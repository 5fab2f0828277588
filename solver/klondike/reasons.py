"""Why a lost position is lost, in a player's words. Every sentence is proved by a search of its own."""

from dataclasses import replace

from ..cards import Card
from ..text import listed
from .engines.decider import Decider
from .referee.position import Position
from .referee.rules import Rules

EFFORT = 200_000  # states for each side question; one that needs more goes unmentioned
PILES_NAMED = 2


def explain_loss(position: Position, engine: Decider) -> str:
    """The reason for a loss that `engine` has proved. The engine's tables are used up."""
    sentences = [*_what_is_stuck(position, engine), *_what_is_to_blame(position, engine)]
    return " ".join(sentences) or "Every line of play runs into a dead end."


def _stuck_card(position: Position, pile: int, engine: Decider) -> Card | None:
    """The highest card of a pile that is proved never to leave its place, if any."""
    held = _held(position, pile)
    if not held or engine.can_release(position, held[:1], EFFORT) is not False:
        return None
    higher = (card for card in reversed(held[1:]) if engine.can_release(position, [card], EFFORT) is False)
    return next(higher, held[0])


def _held(position: Position, pile: int) -> tuple[Card, ...]:
    """The cards of a pile that still lie where they were dealt, bottom first. One that may fill a pile needn't move."""
    down, up = position.piles[pile]
    cards = down + up[:1]
    return cards[1:] if cards and position.rules.takes(None, cards[0], position.ranks) else cards


def _what_is_stuck(position: Position, engine: Decider) -> list[str]:
    piles = range(len(position.piles))
    sentences: list[str] = []
    for pile in sorted(piles, key=lambda pile: -len(position.piles[pile].down)):
        if len(sentences) < PILES_NAMED and (card := _stuck_card(position, pile, engine)):
            down = position.piles[pile].down
            under = down[: down.index(card)] if card in down else down
            consequence = f", so {listed(reversed(under))} can never be uncovered" if under else ""
            sentences.append(f"{card} in pile {pile + 1} can never be moved{consequence}.")
    if sentences:
        return sentences
    bottoms = [card for pile in piles for card in _held(position, pile)[:1]]
    cleared = engine.can_release(position, bottoms, EFFORT)
    if cleared is None:
        return []
    if cleared:
        return ["Every card in the piles can be freed, but the stock can never be played out."]
    return ["No line of play frees the cards of all the piles."]


def _what_is_to_blame(position: Position, engine: Decider) -> list[str]:
    def winnable(rules: Rules) -> bool | None:
        return rules != position.rules and engine.decide(replace(position, rules=rules), EFFORT)

    rules = position.rules
    # At draw 1 with unlimited passes any stock card can be had at any time.
    easiest = Rules(build=rules.build, empty=rules.empty)
    if rules == easiest:
        return []
    if (at_best := winnable(easiest)) is False:
        return ["The stock's order is not to blame: it is lost even if any stock card may be taken at any time."]
    if not rules.worry_back and winnable(replace(rules, worry_back=True)):
        return ["It could be won if cards might come back from the foundations."]
    if rules.passes is not None and winnable(replace(rules, passes=None)):
        return ["The limit on passes is to blame: with unlimited passes it could be won."]
    if at_best and winnable(replace(easiest, worry_back=rules.worry_back)):
        return ["The stock's order is to blame: it could be won if any stock card might be taken at any time."]
    return []
