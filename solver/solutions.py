"""The moves and solutions that callers give, in any of their shapes, put to the referee."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from . import formats, klondike, ten_twenty_thirty
from .deal import Deal, History
from .errors import DealError, IllegalMove
from .formats.saved import MAX_PLAYED
from .games import Position, game_of
from .klondike.referee.trail import Trail
from .klondike.words.reading import MAX_MOVES, read_moves
from .messages import Message
from .result import Result
from .text import counted, quoted, regex, without_colour
from .warning import warn

PROOF_MEBIBYTES = 32
FAULTS_NAMED = 5

_CONTEST = ten_twenty_thirty.Rules("contest")
_ANSWERS_IN_A_MEBIBYTE = 10_000  # with room to spare
_LIKE_A_JUDGES_LINE = regex(r"\s*(win|loss|draw)\D{1,20}([0-9]{1,9})", re.IGNORECASE | re.ASCII)

_NO_SEQUENCES = (bytes, bytearray, Mapping, Set, klondike.Move)  # these can be iterated, but give no moves in order

Solution = Result | str | Path | Iterable[klondike.Move | str]


def verify(positions: list[Position], solution: Solution) -> str:
    if len(positions) > 1 and any(position.rules != _CONTEST for position in positions):
        raise DealError("there are several deals, and only those of 10-20-30's contest variant are verified together")
    is_klondike = positions[0].game == "klondike"
    with _text_of(solution, PROOF_MEBIBYTES if is_klondike else 1 + len(positions) // _ANSWERS_IN_A_MEBIBYTE) as text:
        if positions[0].rules == _CONTEST:
            _warn_of_spelling(text)
        if len(positions) == 1:
            return game_of(positions[0]).verify(positions[0], text)
        return _verify_by_line(positions, text)


def _warn_of_spelling(text: str) -> None:
    """Warn of answers that we understand but the contest's judge would reject, as it compares the exact text."""
    faults = [
        f"line {number} is {quoted(line)}, which the contest's judge spells {right!r}"
        for number, line in enumerate(text.splitlines(), 1)
        if (match := _LIKE_A_JUDGES_LINE.match(line))
        and line != (right := ten_twenty_thirty.judge_line(f"forced-{match[1].lower()}", int(match[2])))
    ]
    if faults:
        others = f" (and so for {counted(len(faults) - 1, 'more line')})" if faults[1:] else ""
        warn(Message(faults[0] + others, kind="likely-slip"))


def _verify_by_line(positions: list[Position], text: str) -> str:
    lines = [line for line in text.splitlines() if line.strip()]
    faults, first_wrong = [], None
    for number, (position, line) in enumerate(zip(positions, lines, strict=False), 1):
        try:
            game_of(position).verify(position, line)
        except IllegalMove as error:
            faults.append(f"deal {number}: {error}")
            first_wrong = first_wrong or number
        except DealError:
            raise DealError(f"answer {number} is {quoted(line)}, not a judge's line such as `Win : 66`") from None
    if len(lines) != len(positions):
        faults.append(f"there are {len(positions):,} deals, but {counted(len(lines), 'answer')}")
    if faults:
        others = f"; and {len(faults) - FAULTS_NAMED:,} more" if len(faults) > FAULTS_NAMED else ""
        rejection = IllegalMove("; ".join(faults[:FAULTS_NAMED]) + others)
        rejection.deal = first_wrong
        raise rejection
    return f"all {len(positions):,} answers are right."


def after(deal: Deal, played: Solution | None) -> Deal:
    """`deal` with the position that the moves `played` lead to."""
    if played is None:
        return deal
    history = whole_game(deal, played)
    count = len(history[1]) - len(deal.history[1] if deal.history else ())
    return Deal(deal.id, deal.rules, layout=Trail(*history).now, history=deal.history and history, moves_played=count)


def whole_game(deal: Deal, played: Solution | None) -> History:
    """A game from its start: the moves that a saved game holds, and then those `played`, if the referee allows them."""
    if not isinstance(position := deal.position, klondike.Position):
        raise DealError("played moves are for Klondike. For 10-20-30, give the table as it lies now")
    start, saved = deal.history or (position, ())
    with _text_of("" if played is None else played) as text:
        moves = read_moves(text, position) if text.strip() else ()
        if len(moves) > MAX_PLAYED:
            raise DealError(f"a played game may have at most {MAX_PLAYED:,} moves")
        Trail(start, saved).extend(moves)
    return start, saved + moves


@contextmanager
def _text_of(solution: object, mebibytes: int = 1) -> Iterator[str]:
    """Moves or evidence as plain text. A file's name is put before a complaint that it can't be read."""
    if isinstance(solution, Path):
        text = formats.read_text(str(solution), mebibytes)
    elif isinstance(solution, str):
        text = solution
    elif isinstance(solution, Result):
        text = json.dumps(solution.to_dict())
    elif isinstance(solution, Iterable) and not isinstance(solution, _NO_SEQUENCES):
        # As a list, since the first of a text's lines might be skipped as a title.
        text = json.dumps([str(move) for move in islice(solution, MAX_MOVES + 1)])
    else:
        raise DealError(f"expected a sequence of moves, their text or a Path, not {type(solution).__name__}")
    try:
        yield without_colour(text)
    except DealError as error:
        if isinstance(error, IllegalMove) or not isinstance(solution, Path):
            raise
        raise error.at(source=str(solution)) from None
