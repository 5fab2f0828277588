"""What the pages tell: a solution, or an analysed game."""

import re
from collections.abc import Sequence

from .. import games
from ..cards import Card
from ..errors import DealError
from ..kernel.limits import Budget
from ..klondike import Move, Position, describe_move
from ..klondike.analysis.findings import Analysis, Review, mark_lines, when
from ..klondike.reasons import core_of
from ..klondike.words.wording import explain
from ..result import Result
from ..text import counted, percent
from .document import Frame, Line, document
from .words import for_the_page

_STATES = {True: ("keeps", "Still winnable."), False: ("lost", "Already lost."), None: ("undecided", "Undecided.")}


def solution_page(position: games.Position, result: Result, *, moves_played: int = 0) -> str:
    """A self-contained page that steps through `result`'s solution, or without one shows `position` and the verdict.

    `moves_played` is how many moves led to `position` from the deal that the result names, for the page to say so.
    """
    if not isinstance(position, Position):
        raise DealError("the page steps through games of Klondike only")
    after = f"after {counted(moves_played, 'move')}" if moves_played else ""
    core = result.core or (core_of(position, Budget()) if result.winnable is False else ())
    line = Line("Solution", _solution_frames(position, result.moves or (), after.capitalize() or "The start"))
    _, headline, _, findings = explain(position, result)
    verdict = " ".join([f"{headline}.", *findings])
    return _page(_title(result.id) + (after and f", {after}"), position, [verdict], [line], core)


def analysis_page(analysis: Analysis) -> str:
    """A self-contained page that steps through the played game, if there is one, and through a win."""
    review = analysis.review
    marks = " ".join(mark_lines(analysis.marks)) if analysis.winnable and not analysis.position.is_won else ""
    if review is None:
        lines = [Line("Solution", _solution_frames(analysis.deal, analysis.moves or (), "The start"))]
    else:
        last = review.last_winnable or 0
        first = review.costs[0].number if review.costs else last + bool(review.fatal_move)
        lines = [Line("The game", _played_frames(analysis.deal, review), first)]
        if review.winning_moves:
            frames = _solution_frames(analysis.position, review.winning_moves, f"The game {when(last)}")
            lines.append(Line("What would have won" if review.fatal_move else "A win from here", frames))
        marks = marks and f"The legal moves {when(last)}. {marks}"
    about_the_deal, *rest = analysis.summary()
    findings = [*rest, about_the_deal] if review else [about_the_deal, *rest]  # what was asked comes first
    findings += [marks] if marks else []
    if review and review.fatal_move:
        core = core_of(analysis.position.play(review.fatal_move), Budget())
        return _page(_title(analysis.id), analysis.deal, findings, lines, core, review.first_lost or 0)
    core = core_of(analysis.deal, Budget()) if analysis.winnable is False else ()
    return _page(_title(analysis.id), analysis.deal, findings, lines, core)


def _played_frames(position: Position, review: Review) -> list[Frame]:
    frames = [Frame(position, "", "The start", *_state(review, 0))]
    for number, move in enumerate(review.moves, 1):
        words, position = describe_move(position, move), position.play(move)
        state, note = _state(review, number)
        frames.append(Frame(position, str(number), words, state, "Won." if position.is_won else note))
    return frames


def _state(review: Review, number: int) -> tuple[str, str]:
    if review.chances:
        is_costly = any(cost.number == number for cost in review.costs or ())
        return "costly" if is_costly else "", f"Chance of winning: {percent(review.chances[number])}."
    if review.fatal_move and number == review.first_lost:
        return "fatal", "This move lost the game."
    return _STATES[review.winnable_after(number)]


def _solution_frames(position: Position, moves: Sequence[Move], start: str) -> list[Frame]:
    """Numbered as a solution's length counts: redeals are free."""
    frames, number = [Frame(position, "", start)], 0
    for move in moves:
        number += move.is_counted
        words, position = describe_move(position, move), position.play(move)
        frames.append(Frame(position, str(number) if move.is_counted else "", words, "", "Won." * position.is_won))
    return frames


def _page(
    title: str, position: Position, findings: Sequence[str], lines: list[Line], core: tuple[Card, ...], lost: int = 0
) -> str:
    """The `core` loses the game after `lost` moves of the first line. It is marked only there, where that is proved."""
    findings = list(map(for_the_page, findings))
    if core:
        frames = [frame._replace(marked=core) if n == lost else frame for n, frame in enumerate(lines[0].frames)]
        lines = [lines[0]._replace(frames=frames), *lines[1:]]
        time = f" {when(lost)}" if len(frames) > 1 else ""
        findings.append(f"The cards that are marked in orange{time} lose the game by themselves.")
    return document(title, for_the_page(f"Klondike: {position.rules}"), findings, lines)


def _title(id: str | None) -> str:
    """A numbered deal by its number, and a file's deal by the file's own name, without its folder or line.

    A result keeps only this `id` of where its deal came from: `SCHEME:NUMBER` or `PATH:LINE`.
    """
    if numbered := re.fullmatch(r"([a-z-]+):(\d+)", id or ""):
        return f"Deal {numbered[2]} ({numbered[1]})"
    name = re.sub(r".*[/\\](.*):\d+|(.*):\d+", r"\1\2", id or "")
    return "Klondike" if name in ("", "<stdin>", "<text>") else name
