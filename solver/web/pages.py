"""What the pages tell: a solution, or an analysed game."""

from collections.abc import Sequence
from pathlib import PureWindowsPath

from .. import games
from ..cards import Card
from ..errors import DealError
from ..formats.numbered import SCHEMES
from ..kernel.limits import Budget
from ..klondike import Move, Position, describe_move
from ..klondike.analysis.findings import Analysis, Review, mark_lines, when
from ..klondike.reasons import cards_to_blame
from ..klondike.words.wording import explain, in_paragraphs
from ..messages import Message, joined
from ..result import Result
from ..text import counted, percent
from .document import Frame, Variation, document
from .words import PLAYER, parts_told

_STATES = {True: ("keeps", "Still winnable."), False: ("lost", "Already lost."), None: ("undecided", "Undecided.")}


def solution_page(position: games.Position, result: Result, *, moves_played: int = 0) -> str:
    """A self-contained page that steps through `result`'s solution, or without one shows `position` and the verdict.

    `moves_played` is how many moves led to `position` from the deal that the result names, for the page to say so.
    """
    if not isinstance(position, Position):
        raise DealError("the page steps through games of Klondike only")
    after = f"after {counted(moves_played, 'move')}" if moves_played else ""
    core = _marked(position, result.core or ()) if result.winnable is False else {}
    line = Variation("Solution", _solution_frames(position, result.moves or (), after.capitalize() or "The start"))
    _, headline, _, findings = explain(position, result)
    verdict = joined([f"{headline}.", *findings])
    return _page(_title(result.id) + (after and f", {after}"), position, [verdict], [line], core)


def analysis_page(analysis: Analysis) -> str:
    """A self-contained page that steps through the played game, if there is one, and through a win."""
    review = analysis.review
    marks = joined(mark_lines(analysis.marks)) if analysis.winnable and not analysis.position.is_won else ""
    if review is None:
        lines = [Variation("Solution", _solution_frames(analysis.deal, analysis.moves or (), "The start"))]
    else:
        last = review.last_winnable or 0
        first = review.costs[0].number if review.costs else last + bool(review.fatal_move)
        lines = [Variation("The game", _played_frames(analysis.deal, review), first)]
        if review.winning_moves:
            frames = _solution_frames(analysis.position, review.winning_moves, f"The game {when(last)}")
            lines.append(Variation("What would have won" if review.fatal_move else "A win from here", frames))
        marks = marks and joined([f"The legal moves {when(last)}.", marks])
    about_the_deal, *rest = analysis.summary()
    findings = [*rest, about_the_deal] if review else [about_the_deal, *rest]  # what was asked comes first
    findings += [marks] if marks else []
    if review and review.fatal_move:
        core = _marked(analysis.position.play(review.fatal_move))
        return _page(_title(analysis.id), analysis.deal, findings, lines, core, review.first_lost or 0)
    core = _marked(analysis.deal) if analysis.winnable is False else {}
    return _page(_title(analysis.id), analysis.deal, findings, lines, core)


def _marked(lost: Position, core: Sequence[Card] = ()) -> dict[Card, str]:
    return parts_told(cards_to_blame(lost, Budget(), core))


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
    title: str,
    position: Position,
    findings: Sequence[str],
    lines: list[Variation],
    core: dict[Card, str],
    lost: int = 0,
) -> str:
    """The `core` loses the game after `lost` moves of the first line. It is marked only there, where that is proved."""
    findings = [
        Message.of(each).told(PLAYER).strip() for finding in findings for each in in_paragraphs(finding) if each
    ]
    if core:
        frames = [frame._replace(marked=core) if n == lost else frame for n, frame in enumerate(lines[0].frames)]
        lines = [lines[0]._replace(frames=frames), *lines[1:]]
        time = f" {when(lost)}" if len(frames) > 1 else ""
        tip = " Tap one to see its part." * any(core.values())
        findings.append(f"The cards that are marked in orange{time} lose the game by themselves.{tip}")
    return document(title, f"Klondike: {position.rules.in_words().told(PLAYER)}", findings, lines)


def _title(id: str | None) -> str:
    """A numbered deal by its number, and a file's deal by the file's own name, without its folder or line.

    A result keeps only this `id` of where its deal came from: `SCHEME:NUMBER` or `PATH:LINE`.
    """
    source, _, number = (id or "").rpartition(":")
    if source in SCHEMES:
        return f"Deal {number} ({source})"
    name = PureWindowsPath(source).name if number.isdigit() else id or ""  # such a path takes either kind of slash
    return "Klondike" if name in ("", "<stdin>", "<text>") else name
