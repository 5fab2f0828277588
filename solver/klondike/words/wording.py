"""Klondike's table and results in a player's words, for the terminal and the page."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ...cards import Card
from ...messages import Message
from ...odds import Odds
from ...options import MAX_STOCK
from ...result import Explanation, Result
from ...text import counted, labelled_rows
from ...warning import warn_unused
from ..referee.moves import DRAW, FOUNDATION, length
from ..referee.position import Pile, Position
from .listing import describe_moves

HEADLINES = {
    "winnable": "Winnable",
    "unwinnable": "Not winnable",
    "open": "It depends on the cards you haven't seen",
    "undecided": "Undecided",
}

_PILE_WIDTH = 7


def diagram(position: Position) -> str:
    """The rules, and the cards as they lie on the table."""
    redeals = f"; {counted(position.redeals_used, 'redeal')} used" if position.redeals_used else ""
    lines = [
        f"Klondike: {position.rules}{redeals}\n",
        *_rows("Stock", position.stock, "first drawn first"),
        *_rows("Waste", position.waste, "top card last"),
        *_rows("Foundations", position.foundation_tops),
        "",
        "".join(f"{number:>3}".ljust(_PILE_WIDTH) for number in range(1, len(position.piles) + 1)).rstrip(),
        *("".join(row).rstrip() for row in zip_longest(*map(_cells, position.piles), fillvalue=" " * _PILE_WIDTH)),
    ]
    return "\n".join(lines)


def explain(position: Position, result: Result, trace: bool = False) -> Explanation:
    warn_unused({"trace": trace}, ["trace"], "it is for 10-20-30, and Klondike's moves are always listed")
    listing = "\n".join(describe_moves(position, result.moves or ()))
    headline = HEADLINES[result.verdict]
    if result.odds and result.odds.share in (0, 1):  # a sample in which every way ended alike
        headline = headline.replace("depends", "may depend")
    return Explanation(
        listing, headline, f" ({position.rules})", (*_findings(position, result), *_app_notes(position, result))
    )


def in_paragraphs(text: str) -> list[str]:
    """A text as it is, unless it goes through a deadlock. That is easier to follow with each sentence apart."""

    def sentences(message: Message) -> list[Message]:
        parts = map(Message.of, message.values["parts"]) if message.kind == "several" else None
        return [each for part in parts for each in sentences(part)] if parts else [message]

    found = sentences(Message.of(text))
    return [*found] if any(each.kind in ("deadlock", "race") for each in found) else [text]


def describe_difficulty(difficulty: float) -> str:
    return f"Its difficulty is {difficulty:.2f}, from 0 (easy) to 1 (hard) for a model player who can't peek."


def _findings(position: Position, result: Result) -> Iterator[str]:
    if result.length == 0:
        yield "The game is already won."
    elif result.length is not None:
        yield f"This solution has {counted(result.length, 'move')}{', and none is shorter' if result.optimal else ''}."
    if result.optimal is False:
        yield f"A limit ended the search for a shorter one; none has fewer than {result.lower_bound}."
    if result.reason:
        yield from in_paragraphs(result.reason)
    if result.proof:
        yield Message(
            f"The loss is proved, in {counted(len(result.proof.cases), 'case')}.",
            kind="proved",
            remedy=" --json prints the proof.",
        )
    if result.cross_checked:
        yield "A second search was made, and both agree."
    if result.odds:
        yield _describe_odds(result.odds)
    if position.unseen and result.moves is None and result.verdict in ("open", "winnable"):
        yield Message("", kind="see-advice", remedy="For what to play now, and your own chance, use {call:advise}.")
    if result.difficulty is not None:
        yield describe_difficulty(result.difficulty) + (f" Its level is {result.level}." if result.level else "")
    if result.fair:
        yield f"The deal is fair: advice that sees only what a player sees wins it. Its par is {result.par}."
    elif result.fair is False:
        yield "Advice that sees only what a player sees loses it, so a win may need Undo or luck."


def _describe_odds(odds: Odds) -> str:
    """A verdict that has odds is open, so none of its figures may read as a certainty."""
    share, low, high = (
        "under 0.1%" if each < 0.001 else "over 99.9%" if each > 0.999 else f"{each:.1%}"
        for each in (odds.share, odds.low, odds.high)
    )
    precision = "counted exactly" if odds.low == odds.high else f"95% interval {low} to {high}"
    return f"That is {share} ({precision}). Without seeing the cards, you can't expect to do better."


def _app_notes(position: Position, result: Result) -> Iterator[str]:
    """How the app that a numbered deal comes from plays otherwise than the solution does."""
    scheme, moves = (result.id or "").partition(":")[0], result.moves or ()
    if scheme == "kpat" and position.rules.draw == 3 and position.rules.worry_back and moves:
        worries = any(move.source == FOUNDATION for move in moves)
        words = "At draw 3, KPatience never lets a card come back from a foundation. This solution "
        remedy = " Add {option:worry_back=False}." * worries
        yield Message(words + ("does that." if worries else "doesn't."), kind="app-differs", remedy=remedy)
    if scheme in ("pysolfc", "pysolfc-ms") and len(position.stock) == MAX_STOCK and not position.redeals_used and moves:
        yield f"PySolFC makes the first draw itself, so skip move {length(moves[: moves.index(DRAW) + 1])} there."


def _cells(pile: Pile) -> list[str]:
    cells = [f"[{card.face}]".rjust(5) for card in pile.down] + [card.face.rjust(4) for card in pile.up]
    return [cell.ljust(_PILE_WIDTH) for cell in cells]


def _rows(label: str, cards: Sequence[Card], order: str = "") -> Iterator[str]:
    return labelled_rows(label.ljust(12), [card.face for card in cards], order, width=3, in_a_row=12)
