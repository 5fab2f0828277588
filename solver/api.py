"""The functions that read one deal, of either game, and answer about it."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from . import formats, klondike
from .errors import DealError, IllegalMove, Undecided
from .formats import Deal, DealLike
from .games import Position, game_of
from .klondike.listing import MAX_MOVES, read_moves
from .options import GAMES, POLICIES, VARIANTS, Options, RuleOptions, SearchOptions, budget_for, checked
from .result import Explanation, Result

if TYPE_CHECKING:
    from .klondike.analysis.findings import Analysis

MAX_PLAYED = 5000

CHOICES = {"game": GAMES, "variant": VARIANTS, "policy": POLICIES, "format": formats.READABLE, "to": formats.WRITABLE}
"""The names that an option can take, for a front end to offer. Those of `to` are the formats that can be written."""

Progress = Callable[[int], object]
Solution = Result | str | Path | Iterable[klondike.Move | str]


def load(source: str | os.PathLike[str], **options: Unpack[RuleOptions]) -> Position:
    """Read the one deal in `source`: a file's name, `-` for standard input, `SCHEME:NUMBER` or a Green Felt URL."""
    return formats.only(load_all(source, **options), os.fspath(source)).position


def load_all(source: str | os.PathLike[str], **options: Unpack[Options]) -> Iterator[Deal]:
    """Each deal in `source`, with its `id`, and its `position` or the `error` that spoils it.

    It takes and checks all the options of `solve`, so that one set of them can be given to both.
    """
    if not isinstance(source, str | os.PathLike):
        raise DealError(f"load takes a file's name or SCHEME:NUMBER, not {type(source).__name__}")
    return formats.scan(source if isinstance(source, str) else Path(source), checked(options))


def parse(text: DealLike, **options: Unpack[RuleOptions]) -> Position:
    """The position that `text` holds, in any format that a file may have. A `str` is never opened as a file."""
    return formats.read(text, checked(options)).position


def solve(deal: DealLike, *, progress: Progress | None = None, **options: Unpack[Options]) -> Result:
    """Decide `deal`, and give the solution or the reason. At a limit the verdict is `undecided`.

    `deal` is a position, a `Path`, a sequence of cards, or a `str` with a deal's text or `SCHEME:NUMBER`.
    `progress` is called with the count of states as a long search goes on; what it raises ends the search.
    """
    return _solve(deal, checked(options), evidence=True, progress=progress)


def is_winnable(deal: DealLike, **options: Unpack[SearchOptions]) -> bool:
    """Whether some line of play wins `deal`. Raises `Undecided` at a limit, or if that hangs on unseen cards."""
    result = _solve(deal, checked(options), evidence=False)
    if result.winnable is None:
        raise _undecided(result)
    return result.winnable


def is_forced(deal: DealLike, **options: Unpack[SearchOptions]) -> bool:
    """Whether a deal of 10-20-30 has a forced verdict, rather than `open`. Raises `Undecided` at a limit."""
    if options.get("game") not in (None, "10-20-30"):
        raise DealError(f"is_forced is a question about 10-20-30, not {options['game']!r}: use is_winnable")
    result = _solve(deal, checked(options) | {"game": "10-20-30"}, evidence=False)
    if result.verdict == "undecided":
        raise _undecided(result)
    return result.verdict != "open"


def verify(deal: DealLike, solution: Solution, **options: Unpack[RuleOptions]) -> str:
    """Replay `solution` by the plain rules, and say what it shows. Raises `IllegalMove` if it is rejected.

    `solution` is a result, a sequence of moves, what `solve` printed, or the `Path` of a file with such text.
    """
    position = parse(deal, **options)
    with _text_of(solution) as text:
        return game_of(position).verify(position, text)


def analyze(
    deal: DealLike,
    *,
    played: Solution | None = None,
    quick: bool = False,
    most_cards: bool = False,
    progress: Progress | None = None,
    **options: Unpack[SearchOptions],
) -> Analysis:
    """Mark each legal move of a Klondike position as keeping the win or losing it, and give a hint.

    With the moves `played` from `deal` (a sequence, their text, or a `Path`), find the one that lost the game; the
    marks and the hint are then for the last winnable position. `quick` skips the reasons, the difficulty, worrying
    back and the fewest passes. `most_cards` adds the most cards that can reach the foundations. The limits are for
    the whole analysis: what they cut short is named in the result's `undecided`.
    """
    from .klondike.analysis import analyzing  # a verdict needs none of it

    given = checked(options)
    source = formats.read(deal, given)
    start = analyzing.analysable(source.position)
    moves = None if played is None else _moves_played(start, played)
    budget = budget_for(given, progress=progress)
    return replace(analyzing.analyze(start, moves, given, budget, quick=quick, most_cards=most_cards), id=source.id)


def diagram(position: Position) -> str:
    """The rules and the table as lines of text, for a terminal."""
    return game_of(position).diagram(position)


def explain(position: Position, result: Result) -> Explanation:
    """What `solve` found about `position`, in the words that the command prints."""
    return game_of(position).explain(position, result)


def _solve(given: DealLike, options: Options, *, evidence: bool, progress: Progress | None = None) -> Result:
    deal = formats.read(given, options)
    position = deal.position
    result = game_of(position).solve(position, options, budget_for(options, progress=progress), evidence)
    return replace(result, id=deal.id)


def _undecided(result: Result) -> Undecided:
    return Undecided(result.reason or f"The verdict is {result.verdict}, after {result.states:,} states.")


def _moves_played(start: klondike.Position, played: Solution) -> tuple[klondike.Move, ...]:
    with _text_of(played) as text:
        moves = read_moves(text) if text.strip() else ()
        if len(moves) > MAX_PLAYED:
            raise DealError(f"a played game may have at most {MAX_PLAYED:,} moves")
        start.replay(moves)
    return moves


@contextmanager
def _text_of(solution: object) -> Iterator[str]:
    """Moves or evidence as text. A file's name is put before a complaint that it can't be read."""
    if isinstance(solution, Path):
        text = formats.read_text(str(solution))
        try:
            yield text
        except IllegalMove:
            raise
        except DealError as error:
            raise DealError(f"{solution}: {error}") from None
    elif isinstance(solution, str):
        yield solution
    elif isinstance(solution, Result):
        yield json.dumps(solution.to_dict())
    elif isinstance(solution, Iterable) and not isinstance(solution, bytes | klondike.Move):
        # As a list, since the first of a text's lines might be skipped as a title.
        yield json.dumps([str(move) for move in islice(solution, MAX_MOVES + 1)])
    else:
        raise DealError(f"expected a sequence of moves, their text or a Path, not {type(solution).__name__}")
