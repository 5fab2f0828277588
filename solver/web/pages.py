"""What the pages tell: a solution, or an analysed game."""

import re
from collections.abc import Sequence

from .. import games
from ..errors import DealError
from ..klondike import Move, Position, describe_move
from ..klondike.analysis.findings import Analysis, Review, mark_lines, when
from ..klondike.wording import explain
from ..result import Result
from .document import Frame, Line, document

_STATES = {True: ("keeps", "Still winnable."), False: ("lost", "Already lost."), None: ("undecided", "Undecided.")}


def solution_page(position: games.Position, result: Result) -> str:
    """A self-contained page that steps through `result`'s solution, or without one shows `position` and the verdict."""
    if not isinstance(position, Position):
        raise DealError("the page steps through games of Klondike only")
    line = Line("Solution", _solution_frames(position, result.moves or (), "The start"))
    _, headline, _, findings = explain(position, result)
    verdict = " ".join([f"{headline}.", *findings])
    return document(result.id or "Klondike", f"Klondike: {position.rules}", [verdict], [line])


def analysis_page(analysis: Analysis) -> str:
    """A self-contained page that steps through the played game, if there is one, and through a win."""
    review = analysis.review
    marks = " ".join(mark_lines(analysis.marks)) if analysis.winnable and not analysis.position.is_won else ""
    if review is None:
        lines = [Line("Solution", _solution_frames(analysis.deal, analysis.moves or (), "The start"))]
    else:
        last = review.last_winnable or 0
        lines = [Line("The game", _played_frames(analysis.deal, review), last + bool(review.fatal_move))]
        if review.winning_moves:
            frames = _solution_frames(analysis.position, review.winning_moves, f"The game {when(last)}")
            lines.append(Line("What would have won" if review.fatal_move else "A win from here", frames))
        marks = marks and f"The legal moves {when(last)}. {marks}"
    findings = [*analysis.summary(), marks] if marks else analysis.summary()
    return document(analysis.id or "Klondike", f"Klondike: {analysis.rules}", findings, lines)


def _played_frames(position: Position, review: Review) -> list[Frame]:
    frames = [Frame(position, "", "The start", *_STATES[review.winnable_after(0)])]
    for number, move in enumerate(review.moves, 1):
        words, position = _words(position, move), position.play(move)
        state, note = _STATES[review.winnable_after(number)]
        if review.fatal_move and number == review.first_lost:
            state, note = "fatal", "This move lost the game."
        frames.append(Frame(position, str(number), words, state, "Won." if position.is_won else note))
    return frames


def _solution_frames(position: Position, moves: Sequence[Move], start: str) -> list[Frame]:
    """Numbered as a solution's length counts: redeals are free."""
    frames, number = [Frame(position, "", start)], 0
    for move in moves:
        number += move.is_counted
        words, position = _words(position, move), position.play(move)
        frames.append(Frame(position, str(number) if move.is_counted else "", words))
    return frames


def _words(position: Position, move: Move) -> str:
    """The mark after each suit keeps phones from showing it as an emoji."""
    return re.sub("[♣♦♥♠]", "\\g<0>\ufe0e", describe_move(position, move))
