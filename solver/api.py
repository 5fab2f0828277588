"""The functions that read one deal, of either game, and answer about it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, cast

from . import formats, klondike, solutions, ten_twenty_thirty
from .budgets import budget_for, count_cores
from .cards import Card
from .deal import Deal
from .errors import DealError, Undecided
from .formats import DealLike
from .games import Position, game_of
from .klondike.referee.trail import Trail
from .options import (
    BUILDS,
    EMPTIES,
    FILTERS,
    GAMES,
    GOALS,
    LEVELS,
    MAX_JOBS,
    PLAYERS,
    POLICIES,
    VARIANTS,
    Options,
    RuleOptions,
    SearchOptions,
    check_choice,
    check_whole,
    checked,
)
from .result import Explanation, Result
from .solutions import Solution, after, whole_game
from .warning import warn_other_game, warn_unused

if TYPE_CHECKING:
    from .klondike.advice.advice import Advice
    from .klondike.analysis.findings import Analysis

    AnyAdvice = Advice | ten_twenty_thirty.Advice

CHOICES = {
    "game": GAMES,
    "goal": GOALS,
    "build": BUILDS,
    "empty": EMPTIES,
    "variant": VARIANTS,
    "policy": POLICIES,
    "format": formats.READABLE,
    "to": formats.WRITABLE,
    "verdict": FILTERS,
    "level": LEVELS,
    "player": PLAYERS,
}
"""The names that an option can take, for a front end to offer. Those of `to` are the formats that can be written."""

_LONGEST_NAME = 20  # words
_PLAIN = SearchOptions.__annotations__.keys() - {"variant"}  # options that add nothing to a verdict, nor a warning
_FINDINGS = ("shortest", "difficulty", "most_cards", "proof")

Source = str | os.PathLike[str]
Progress = Callable[[int], object]


def load(source: Source, *, played: Solution | None = None, **options: Unpack[RuleOptions]) -> Position:
    """Read the one deal in `source`: a file's name, `-` for standard input, `SCHEME:NUMBER` or a Green Felt URL."""
    return formats.only(load_all(source, played=played, **options), os.fspath(source)).position


def load_all(source: Source, *, played: Solution | None = None, **options: Unpack[Options]) -> Iterator[Deal]:
    """Each deal in `source`, with its `id`, and its `position` or the `error` that spoils it.

    It takes and checks all the options of `solve`, so that one set of them can be given to both.
    """
    if not isinstance(source, str | os.PathLike):
        raise DealError(f"load takes a file's name or SCHEME:NUMBER, not {type(source).__name__}")
    if isinstance(source, str) and len(source.split()) > _LONGEST_NAME and not os.path.lexists(source):
        raise DealError("load takes a file's name or SCHEME:NUMBER: give a deal's text to solver.parse")
    deals = formats.scan(source if isinstance(source, str) else Path(source), checked(options))
    return deals if played is None else iter([after(formats.only(deals, os.fspath(source)), played)])


def parse(text: DealLike, *, played: Solution | None = None, **options: Unpack[RuleOptions]) -> Position:
    """The position that `text` holds, in any format that a file may have. A `str` is never opened as a file."""
    return after(formats.read(text, checked(options)), played).position


def solve(
    deal: DealLike,
    *,
    played: Solution | None = None,
    progress: Progress | None = None,
    jobs: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Decide `deal`, and give the solution or the reason. At a limit the verdict is `undecided`.

    `deal` is a position, a `Path`, a sequence of cards, or a `str` with a deal's text or `SCHEME:NUMBER`. With
    `played` (moves, their text or a `Path`), the question is about the position after those moves.
    `progress` is called with the count of states as a long search goes on; what it raises ends the search.
    A shortest solution, and the odds with unseen cards, take up to `jobs` threads: by default, one for each core.
    """
    given, jobs = checked(options), count_cores() if jobs is None else check_whole("jobs", jobs, 1, MAX_JOBS)
    return _solve(after(formats.read(deal, given), played), given, evidence=True, progress=progress, jobs=jobs)


def is_winnable(deal: DealLike, *, played: Solution | None = None, **options: Unpack[SearchOptions]) -> bool:
    """Whether some line of play wins `deal`. Raises `Undecided` at a limit, or if that hangs on unseen cards."""
    given = checked(options)
    source = after(formats.read(deal, given), played)
    if source.deck and isinstance(rules := source.rules, klondike.Rules) and given.keys() <= _PLAIN:
        # Straight to the engine: by way of a position and a result, the call would take over twice as long.
        found = game_of(rules).engine(rules, budget_for(given)).decide_decks(source.deck, rules)
        verdict, winnable, _ = found.kinds[found.kind_of[0]]
        if winnable is not None:
            return winnable
        result = Result(verdict=verdict, states=found.states[0])
    else:
        result = _solve(source, given, evidence=False)
    if result.winnable is None:
        raise _undecided(result)
    return result.winnable


def is_forced(deal: DealLike, **options: Unpack[SearchOptions]) -> bool:
    """Whether a deal of 10-20-30 has a forced verdict, rather than `open`. Raises `Undecided` at a limit."""
    if options.get("game") not in (None, "10-20-30"):
        raise DealError(f"is_forced is a question about 10-20-30, not {options['game']!r}: use is_winnable")
    given = checked(options) | {"game": "10-20-30"}
    result = _solve(formats.read(deal, given), given, evidence=False)
    if result.verdict == "undecided":
        raise _undecided(result)
    return result.verdict != "open"


def verify(deal: DealLike | list[Deal], solution: Solution, **options: Unpack[RuleOptions]) -> str:
    """Replay `solution` by the plain rules, or check its proof of a loss, and say what that shows.

    Raises `IllegalMove` if it is rejected. `solution` is a result, a sequence of moves, what `solve` printed, or the
    `Path` of a file with such text.
    For the list of deals that `load_all` gives for a file of the 10-20-30 contest, it has a judge's line for each.
    """
    is_many = isinstance(deal, list) and all(isinstance(each, Deal) for each in deal or [None])
    positions = [parse(each, **options) for each in cast(list[DealLike], deal if is_many else [deal])]
    return solutions.verify(positions, solution)


def advise(
    deal: DealLike,
    *,
    played: Solution | None = None,
    blind: bool = False,
    hide_stock: bool = False,
    goal: str | None = None,
    top_only: bool = False,
    undo: bool = False,
    progress: Progress | None = None,
    **options: Unpack[SearchOptions],
) -> AnyAdvice:
    """What to play now, and the chance of winning: Klondike's moves up to the next unseen card, or 10-20-30's pick.

    `played` has the moves so far, each with the unseen cards that it showed: `7C 7-2 = 2C`. `blind` hides the piles'
    face-down cards from the adviser, and `hide_stock` the stock too, until its first redeal. `trials=0` gives the quick
    answer. A limit makes the advice rougher, and raises `Undecided` only if it comes before there is any.
    `goal="cards"` plays Klondike for cards on the foundations, as under Vegas, in place of the win.
    `top_only` is for a player who sees only the top card of a draw. It is assumed if `played` names no others.
    With `undo`, the player may take moves back: first take `advice.back` of them, and then play `advice.moves`.
    """
    given, goal = checked(options), check_choice("goal", "win" if goal is None else goal, GOALS)
    source = formats.read(deal, given)
    start = source.position
    warn_other_game(given, start.game)
    if not isinstance(start, klondike.Position):
        warn_unused({"goal": goal != "win"}, ["goal"], "10-20-30 is played only to win")
        warn_unused({"top_only": top_only}, ["top_only"], "10-20-30 has no draw of several cards")
        warn_unused({"undo": undo}, ["undo"], "it is for Klondike")
        return _advise_pick(after(source, played), start, given, blind, hide_stock, progress)

    from .klondike.advice import advising, sight, undoing  # a verdict needs none of it

    warn_unused(given, (*_FINDINGS, "cross_check"), "it is for solve, not advise")
    if undo and goal != "win":
        raise DealError("advice with Undo plays for the win", remedy=": leave out {option:goal=cards} or {option:undo}")
    start, moves = whole_game(source, played)
    if blind or hide_stock:
        start, moves = sight.as_played(start, moves, _given_as_unseen(source), hide_stock, top_only)
    trail = Trail(start, moves)
    positions = trail.in_hindsight() if undo else [trail.now]
    if blind or hide_stock:
        positions = sight.without_deduction(positions, moves, hide_stock)
    budget, trials, seed = budget_for(given, progress=progress), given.get("trials"), given.get("seed", 0)
    top_only = bool(top_only) or sight.sees_top_only(start, moves)
    if undo:
        return replace(undoing.advise(positions, trail.moves, budget, trials, seed, top_only), id=source.id)
    return replace(advising.advise(positions[-1], budget, trials, seed, goal, top_only), id=source.id)


def analyze(
    deal: DealLike,
    *,
    played: Solution | None = None,
    quick: bool = False,
    most_cards: bool = False,
    blind: bool = False,
    hide_stock: bool = False,
    top_only: bool = False,
    progress: Progress | None = None,
    **options: Unpack[SearchOptions],
) -> Analysis:
    """Mark each legal move of a Klondike position as keeping the win or losing it, and give a hint.

    With the moves of a saved game, and those `played` after them (a sequence, their text, or a `Path`), find the one
    that lost the game; the marks and the hint are then for the last winnable position. `quick` skips the reasons, the
    difficulty, worrying back and the fewest passes. `most_cards` adds the most cards that can reach the foundations.
    The limits are for the whole analysis: what they cut short is named in the result's `undecided`.

    A deal with `??` needs `played`. Its review then tells which moves cost the most chance, and how much was luck.
    `blind` and `hide_stock` give a known deal that review, by hiding the cards that they hide from `advise`.
    `top_only` is as for `advise` too.
    """
    from .klondike.analysis import analyzing  # a verdict needs none of it

    given = checked(options)
    source = formats.read(deal, given)
    start = _to_analyze(source)
    warn_other_game(given, start.game)
    warn_unused(given, ("shortest", "cross_check", "proof"), "it is for solve, not analyze")
    warn_unused(given, ["difficulty"] if quick else [], "a quick analysis skips the difficulty")
    moves = None
    if played is not None or source.history:
        start, moves = whole_game(source, played)
    if blind or hide_stock:
        from .klondike.advice.sight import as_played

        if moves is None:
            raise DealError(
                "a blind analysis reviews a game, so it needs the moves played",
                remedy=". For what to play now, use {call:advise} with {option:blind=True}",
            )
        start, moves = as_played(start, moves, _given_as_unseen(source), hide_stock, top_only)
    budget = budget_for(given, progress=progress)
    found = analyzing.analyze(start, moves, given, budget, quick=quick, most_cards=most_cards, top_only=top_only)
    return replace(found, id=source.id)


def diagram(position: Position) -> str:
    """The rules and the table as lines of text, for a terminal."""
    return game_of(position).diagram(position)


def explain(position: Position, result: Result, *, trace: bool = False) -> Explanation:
    """What `solve` found about `position`, in the command's words. `trace` lists 10-20-30's games card by card."""
    if result.verdict == "error":
        raise DealError(result.error)
    return game_of(position).explain(position, result, trace)


def _solve(deal: Deal, options: Options, *, evidence: bool, progress: Progress | None = None, jobs: int = 1) -> Result:
    position = deal.position
    if not evidence and position.game == "klondike":
        warn_unused(options, _FINDINGS, "it is for solve, as is_winnable gives only the verdict")
        options = cast(Options, {name: value for name, value in options.items() if name not in _FINDINGS})
    result = game_of(position).solve(position, options, budget_for(options, progress=progress, jobs=jobs), evidence)
    return replace(result, id=deal.id)


def _advise_pick(
    deal: Deal, table: ten_twenty_thirty.Position, given: Options, blind: bool, hide: bool, progress: Progress | None
) -> ten_twenty_thirty.Advice:
    from .ten_twenty_thirty import advising

    warn_unused({"blind": blind and not hide}, ["blind"], "10-20-30 has no face-down cards, but hide_stock applies")
    warn_unused(given, ["policy"], "it is for solve, as advice always looks ahead")
    table, budget = (
        replace(table, stock_known=False, known_places=()) if hide else table,
        budget_for(given, progress=progress),
    )
    return replace(advising.advise(table, budget, given.get("trials"), given.get("seed", 0)), id=deal.id)


def _to_analyze(deal: Deal) -> klondike.Position:
    if not isinstance(position := deal.position, klondike.Position):
        raise DealError(
            "analyze is for Klondike",
            remedy=". For 10-20-30, {call:solve} gives the verdict and the odds, and {call:advise} the best pick",
        )
    return position


def _given_as_unseen(deal: Deal) -> tuple[Card, ...]:
    """The cards behind a deal's `??`, even a lone one that its position has filled in."""
    return deal.layout.unseen if isinstance(deal.layout, klondike.Position) else ()


def _undecided(result: Result) -> Undecided:
    return Undecided(result.reason or f"The verdict is {result.verdict}, after {result.states:,} states.")
