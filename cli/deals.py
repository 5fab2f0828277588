"""How the commands get their deals from a source."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import solver
from solver import Deal, DealError

_READ_AT_ONCE = 1 << 20


def deals_in(source: str, given: dict[str, Any], played: Path | None = None) -> Iterator[Deal]:
    """A long file is read while the answers are printed, so standard output is refused if it is that very file."""
    if source == "-" or (os.path.isfile(source) and os.path.getsize(source) > _READ_AT_ONCE):
        solver.Output(None, [source])
    return solver.load_all(source, played=played, **given)


def only_deal(source: str, given: dict[str, Any]) -> Deal:
    deal, *others = islice(solver.load_all(source, **given), 2)
    if others:
        raise DealError(deal.error or others[0].error or f"this command takes one deal, and {source} holds several")
    return deal
