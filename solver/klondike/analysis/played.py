"""The moves that a caller says were played."""

import json
from collections.abc import Iterable
from itertools import accumulate, islice
from pathlib import Path

from ... import formats
from ...errors import DealError
from .. import Move, Position

MAX_PLAYED = 5000

Played = str | Path | Iterable[Move | str]


def read_game(deal: Position, played: Played) -> tuple[tuple[Move, ...], list[Position]]:
    """The moves, and the positions before and after each. A file's name is put before any complaint about it."""
    if not isinstance(played, Path):
        return _replay(deal, _as_text(played))
    text = formats.read_text(str(played))
    try:
        return _replay(deal, text)
    except DealError as error:
        raise type(error)(f"{played}: {error}") from None


def _as_text(played: object) -> str:
    if isinstance(played, str):
        return played
    if not isinstance(played, Iterable) or isinstance(played, bytes | Move):
        raise DealError(f"played must be a sequence of moves, their text or a Path, not {type(played).__name__}")
    # As a list, since the first of a text's lines might be skipped as a title.
    return json.dumps([str(move) for move in islice(played, MAX_PLAYED + 1)])


def _replay(deal: Position, text: str) -> tuple[tuple[Move, ...], list[Position]]:
    moves = formats.read_moves(text) if text.strip() else ()
    if len(moves) > MAX_PLAYED:
        raise DealError(f"a played game may have at most {MAX_PLAYED:,} moves")
    deal.replay(moves)  # for its message, which numbers the move at fault
    return moves, list(accumulate(moves, Position.play, initial=deal))
