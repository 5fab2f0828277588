"""The library's messages in the words of someone who looks at a card table, and types no commands."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..cards import Card
from ..klondike import Move
from ..klondike.words.listing import place_name
from ..messages import Message, Place, Voice

_MOST_NAMED = 9  # missing cards
_BY_NUMBER = "a deal's number goes under “By its number”"


class _Player(Voice):
    gives_remedies = False
    templates: Mapping[str, str | Callable[..., str]] = {
        # Texts and numbers that are no game
        "name-of-a-file": "{text!r} is not a deal",
        "several-deals": "the text holds several deals, where one is needed",
        "no-such-deal": "that app has no deal {number}: its numbers run from {first} to {last}",
        "not-a-deal-number": _BY_NUMBER + ", in digits",
        "wrong-digits": _BY_NUMBER + ", with the app that it comes from",
        "short-deck": "a deck has 52 cards, and this has {count}. To tap in a game under way, use Solve my game",
        "missing-cards": lambda cards: "many cards are missing" if len(cards) > _MOST_NAMED else "{cards} missing",
        "damaged": "it is cut short, or has been changed",
        "other-file": "it is some other kind of file",
        "not-text": "it isn't plain text. A picture of a game can't be read: use Solve my game",
        "rule-in-title": "the title says {text!r}, but a title sets no rules. Take it out, and choose the rules here",
        # The rules
        "too-many-redeals": lambda used, most: (
            "the waste was turned over once, which these rules don't allow"
            if used == 1
            else "the waste was turned over {used} times, but the rules allow {most}"
        ),
        "no-worrying-back": "cards must stay on the foundations",
        "worrying-back": lambda is_allowed: f"cards {'may leave' if is_allowed else 'stay on'} the foundations",
        # Findings
        "proved": "The loss has been proved.",
        "points": "{verb} {count} in 100",
        "topic-needs_worry_back": "whether a card must leave a foundation",
        "needs-worrying-back": lambda is_needed: (
            "To win, a card must leave a foundation."
            if is_needed
            else "It can be won without taking a card back from a foundation."
        ),
    }

    def prefix(self, place: Place) -> str:
        """A player gives one deal at a time, so its source needs no naming."""
        return super().prefix(place._replace(source=None))

    def format_field(self, value: Any, format_spec: str) -> str:
        """`10♣` for the card `TC`, and `10♣ from pile 6 to the foundation` for the move `TC 6-F`."""
        if isinstance(value, Move) and value.card:
            return f"{value.card.face} from {place_name(value.source)} to {place_name(value.target)}"
        return value.face if isinstance(value, Card) else super().format_field(value, format_spec)


PLAYER = _Player()


def parts_told(parts: Mapping[Card, Iterable[Message]]) -> dict[Card, str]:
    """Each card's part in a loss, as one text."""
    return {card: " ".join(sentence.told(PLAYER) for sentence in part) for card, part in parts.items()}


def for_players(message: object) -> str:
    """An error or a warning as a sentence."""
    text = Message.of(message).told(PLAYER).replace("`", "")
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
