"""An analysis in a player's words, for the terminal, the page and `str`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...cards import listed

if TYPE_CHECKING:
    from .findings import Analysis, Mark, Review

MARK_WORDS = {True: "keeps the win", False: "loses", None: "undecided"}

_VEGAS_PAYOUT = 5  # for each card on the foundations; the stake is 1 for each card of the deck
_VERDICTS = {True: "Winnable.", False: "Not winnable.", None: "Undecided: it may be winnable or not."}
_TOPICS = {
    "winnable": "the verdict",
    "review": "where the game was lost, if it was",
    "winning_moves": "a win from the last winnable position",
    "hint": "the hint",
    "marks": "some of the moves",
    "reason": "why the game was lost",
    "difficulty": "the difficulty",
    "needs_worry_back": "whether it needs worrying back",
    "fewest_passes": "the fewest passes",
    "most_cards": "the most cards",
}


def verdict_sentences(analysis: Analysis) -> Iterator[str]:
    verdict = "Already won." if analysis.deal.is_won else _VERDICTS[analysis.winnable]
    yield f"The deal is {verdict.lower()}" if analysis.review else verdict
    if analysis.reason:
        yield analysis.reason
    if not analysis.deal.is_won:
        yield from _profile_sentences(analysis)
    if (cards := analysis.most_cards) is not None:
        score = _VEGAS_PAYOUT * cards - 4 * analysis.deal.ranks
        yield f"The most cards that can reach the foundations is {cards}, a Vegas score of {score:+}."
    if analysis.undecided and analysis.winnable is not None:
        yield f"A limit left undecided: {listed(_TOPICS[name] for name in analysis.undecided)}."
    elif analysis.undecided:
        yield "A limit ended the search."


def _profile_sentences(analysis: Analysis) -> Iterator[str]:
    if analysis.needs_worry_back is not None and analysis.rules.worry_back:
        yield "It needs worrying back." if analysis.needs_worry_back else "It can be won without worrying back."
    if passes := analysis.fewest_passes:
        counting = ", counting those used" if analysis.deal.redeals_used else ""
        yield f"The fewest passes through the stock that win is {passes}{counting}."
    if analysis.difficulty is not None:
        yield f"Difficulty {analysis.difficulty:.2f}: the share of games lost by a model player who can't peek."


def game_sentences(review: Review) -> Iterator[str]:
    total = len(review.moves)
    if review.fatal_move:
        yield f"Move {review.first_lost} of {total}, {review.fatal_move}, lost the game."
    elif review.first_lost == 0:
        yield "No move was to blame: the game was lost from the start."
    elif review.last_winnable == total:
        yield "The game was won." if review.winning_moves == () else "No move so far has lost the game."
    elif review.last_winnable is None:
        yield "Nothing is decided about the moves played."
    else:
        yield f"The game was still winnable {when(review.last_winnable)}."
        if review.first_lost is not None:
            yield f"It was lost by move {review.first_lost}."


def hint_sentence(analysis: Analysis) -> str:
    if analysis.hint is None:
        return ""
    if analysis.review and analysis.review.fatal_move:
        return f"Instead, {analysis.hint} would have kept the win."
    return f"Hint: {analysis.hint}."


def mark_lines(marks: Sequence[Mark]) -> Iterator[str]:
    """A line for each kind of mark that some move has."""
    for keeps_win, words in MARK_WORDS.items():
        if moves := [str(mark.move) for mark in marks if mark.keeps_win is keeps_win]:
            yield f"{words.capitalize()}: {', '.join(moves)}."


def when(count: int) -> str:
    return f"after move {count}" if count else "at the start"
