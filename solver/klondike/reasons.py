"""Why a lost position is lost, in a player's words. Every sentence is proved, by a deadlock or by a search."""

from collections.abc import Collection
from dataclasses import replace

from ..cards import Card
from ..kernel.limits import Budget
from ..messages import Message, joined
from .engines.decider import Decider
from .proofs.deadlock import Deadlock, find_deadlocks
from .proofs.proof import Proof
from .referee.position import Position
from .referee.rules import Rules
from .words.deadlocks import MOST_SENTENCES, by_card, in_sentences

EFFORT = 200_000  # states for each side question; one that needs more goes unmentioned
PILES_NAMED = 2

_NOT_THE_ORDER = "The stock's order is not to blame: it is lost even if any stock card may be taken at any time."
_THE_ORDER = "The stock's order is to blame: it could be won if any stock card might be taken at any time."
_DEAD_END = Message("Every line of play runs into a dead end.", kind="dead-end")


def explain_loss(position: Position, engine: Decider, budget: Budget, proof: Proof | None = None) -> Message:
    """The reason for a loss that `engine` has found. The engine's tables are used up."""
    stuck = describe_deadlock(position) or _what_is_stuck(position, engine)
    blame = _what_is_to_blame(position, engine) if len(stuck) < MOST_SENTENCES else []
    if not stuck:
        engine.release()
        core = proof.core if proof else _core_of(position, budget)
        stuck = [describe_core(position, core)] if core else _how_far_it_gets(position, engine)
    return joined(stuck + blame or [_DEAD_END])


def describe_deadlock(position: Position) -> list[Message]:
    """Why each of the cards that lose the game is stuck. There are no sentences if that can't be said in a few."""
    return _deadlock_of(position)[1]


def cards_to_blame(lost: Position, budget: Budget, core: Collection[Card] = ()) -> dict[Card, list[Message]]:
    """The cards that the reason names, each with its part in the loss.

    Without a deadlock they are the `core` of a proof, if one is given or is quick to make, and have no parts.
    """
    deadlocks, _ = _deadlock_of(lost)
    return by_card(deadlocks) if deadlocks else {card: [] for card in core or _core_of(lost, budget)}


def _deadlock_of(position: Position) -> tuple[list[Deadlock], list[Message]]:
    told = ((deadlocks, in_sentences(deadlocks)) for deadlocks in find_deadlocks(position))
    return next((each for each in told if len(each[1]) <= MOST_SENTENCES), ([], []))


def _core_of(lost: Position, budget: Budget) -> tuple[Card, ...]:
    from .proofs.proving import prove  # most reasons need no proof

    return proof.core if (proof := prove(lost, budget, EFFORT)) else ()


def describe_core(position: Position, core: Collection[Card]) -> Message:
    rows = {f"pile {number}": (down + up)[::-1] for number, (down, up) in enumerate(position.piles, 1)}
    rows |= {"the waste": position.waste[::-1], "the stock": position.stock}
    parts: list[str] = []
    for place, row in rows.items():
        cards = tuple(card for card in row if card in core)
        if place == "the stock" and len(cards) > 3 and cards == row[: len(cards)]:
            parts.append(place if cards == row else f"the first {len(cards)} cards of the stock")
        elif cards:
            parts.append(Message("{cards} in {where}", kind="cards-in-place", cards=list(cards), where=place))
    others = "even if the others in the piles and the stock could be had at any time"
    return Message("These cards lose the game, " + others + ": {parts:; }.", kind="core", parts=parts)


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


def _what_is_stuck(position: Position, engine: Decider) -> list[Message]:
    piles = range(len(position.piles))
    sentences: list[Message] = []
    for pile in sorted(piles, key=lambda pile: -len(position.piles[pile].down)):
        if len(sentences) < PILES_NAMED and (card := _stuck_card(position, pile, engine)):
            down = position.piles[pile].down
            under = down[: down.index(card)] if card in down else down
            words = "{card} in pile {pile} can never be moved" + (
                ", so {under} can never be uncovered." if under else "."
            )
            sentences.append(Message(words, kind="stuck-card", card=card, pile=pile + 1, under=list(under[::-1])))
    return sentences


def _how_far_it_gets(position: Position, engine: Decider) -> list[Message]:
    bottoms = [card for pile in range(len(position.piles)) for card in _held(position, pile)[:1]]
    cleared = engine.can_release(position, bottoms, EFFORT)
    if cleared is None:
        return []
    if cleared:
        return [
            Message("Every card in the piles can be freed, but the stock can never be played out.", kind="stuck-stock")
        ]
    return [Message("No line of play frees the cards of all the piles.", kind="stuck-piles")]


def _what_is_to_blame(position: Position, engine: Decider) -> list[Message]:
    def winnable(rules: Rules) -> bool | None:
        return rules != position.rules and engine.decide(replace(position, rules=rules), EFFORT)

    rules = position.rules
    # At draw 1 with unlimited passes any stock card can be had at any time.
    easiest = Rules(build=rules.build, empty=rules.empty)
    if rules == easiest:
        return []
    if (at_best := winnable(easiest)) is False:
        return [Message(_NOT_THE_ORDER, kind="not-the-order")]
    if not rules.worry_back and winnable(replace(rules, worry_back=True)):
        return [Message("It could be won if cards might come back from the foundations.", kind="blames-worrying-back")]
    if rules.passes is not None and winnable(replace(rules, passes=None)):
        return [
            Message("The limit on passes is to blame: with unlimited passes it could be won.", kind="blames-passes")
        ]
    if at_best and winnable(replace(easiest, worry_back=rules.worry_back)):
        return [Message(_THE_ORDER, kind="blames-order")]
    return []
