"""The answers to all that the card table asks. They need no server: JSON goes in, and JSON comes out."""

from collections.abc import Callable

from ...errors import DealError
from ..words import for_players
from . import advice, entry, opening, play, review, tens, tens_fixing
from .asking import Body, Progress, reading

__all__ = ["QUESTIONS", "answer"]


def _table(body: Body, _progress: Progress) -> Body:
    """A game as it should be kept, with what the table shows of it."""
    with reading():
        game = body["game"]
        is_tens, is_draft = game["kind"] == "10-20-30", game["draft"] is not None
    if is_tens:
        return tens.table(game)
    return {"game": game, "view": entry.piles_view(game)} if is_draft else play.table(game)


QUESTIONS: dict[str, Callable[[Body, Progress], Body]] = {
    "open": opening.open_text,
    "table": _table,
    "advice": advice.advise,
    "picks": tens.advise,
    "fix": tens_fixing.fix,
    "review": review.frames,
    "chances": review.chances,
}


def answer(question: str, body: Body, progress: Progress) -> Body:
    """Raises a `DealError` in a player's words, or `Undecided` at a limit. What `progress` raises ends a search."""
    try:
        return QUESTIONS[question](body, progress)
    except DealError as error:
        raise DealError(for_players(error)) from None
