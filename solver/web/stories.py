"""What the pages tell: a solution, or an analysed game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..errors import DealError
from ..klondike import REDEAL, Move, Position
from ..klondike.analysis.wording import mark_lines, when
from ..result import Result
from .document import Line, Step, document
from .layout import face_of

if TYPE_CHECKING:
    from .. import ten_twenty_thirty
    from ..klondike.analysis import Analysis, Review

_PLACES = {"W": "waste", "F": "foundation"}
_STATES = {True: ("keeps", "Still winnable."), False: ("lost", "Already lost."), None: ("undecided", "Undecided.")}
_VERDICTS = {"winnable": "Winnable.", "unwinnable": "Not winnable.", "open": "Open.", "undecided": "Undecided."}


def solution_page(position: Position | ten_twenty_thirty.Position, result: Result) -> str:
    """A self-contained page that steps through `result`'s solution, or without one shows `position` and the verdict."""
    if not isinstance(position, Position):
        raise DealError("the page steps through games of Klondike only")
    line = Line("Solution", _solution_steps(position, result.moves or (), "The start"))
    return document(result.id or "Klondike", f"Klondike: {position.rules}", [" ".join(_findings(result))], [line])


def analysis_page(analysis: Analysis) -> str:
    """A self-contained page that steps through the played game, if there is one, and through a win."""
    review = analysis.review
    marks = " ".join(mark_lines(analysis.marks)) if analysis.winnable and not analysis.position.is_won else ""
    if review is None:
        lines = [Line("Solution", _solution_steps(analysis.deal, analysis.moves or (), "The start"))]
    else:
        last = review.last_winnable or 0
        lines = [Line("The game", _played_steps(analysis.deal, review), last + bool(review.fatal_move))]
        if review.winning_moves:
            steps = _solution_steps(analysis.position, review.winning_moves, f"The game {when(last)}")
            lines.append(Line("What would have won" if review.fatal_move else "A win from here", steps))
        marks = marks and f"The legal moves {when(last)}. {marks}"
    findings = [*analysis.summary(), marks] if marks else analysis.summary()
    return document(analysis.id or "Klondike", f"Klondike: {analysis.rules}", findings, lines)


def _played_steps(position: Position, review: Review) -> list[Step]:
    steps = [Step(position, "", "The start", *_STATES[review.winnable_after(0)])]
    for number, move in enumerate(review.moves, 1):
        position = position.play(move)
        state, note = _STATES[review.winnable_after(number)]
        if review.fatal_move and number == review.first_lost:
            state, note = "fatal", "This move lost the game."
        steps.append(Step(position, str(number), _words(move), state, "Won." if position.is_won else note))
    return steps


def _findings(result: Result) -> Iterator[str]:
    yield _VERDICTS.get(result.verdict, result.verdict)
    if result.length:
        yield f"This solution's length is {result.length}{', and none is shorter' if result.optimal else ''}."
    if result.reason:
        yield result.reason
    if result.difficulty is not None:
        yield f"Difficulty {result.difficulty:.2f}, from 0 (easy) to 1 (hard)."


def _solution_steps(position: Position, moves: Sequence[Move], start: str) -> list[Step]:
    """Numbered as a solution's length counts: redeals are free."""
    steps, number = [Step(position, "", start)], 0
    for move in moves:
        number += move != REDEAL
        position = position.play(move)
        steps.append(Step(position, "" if move == REDEAL else str(number), _words(move)))
    return steps


def _words(move: Move) -> str:
    if move.card is None:
        return str(move).capitalize()
    source, target = (_PLACES.get(place, f"pile {place}") for place in (move.source, move.target))
    return f"{face_of(move.card)}\ufe0e {source} → {target}"
