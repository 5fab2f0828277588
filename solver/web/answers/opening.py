"""A new game for the table, from a deal's number or any text that the commands read."""

import time
from functools import partial

from ... import formats, ten_twenty_thirty
from ...batch.chunks import Numbered
from ...batch.sifting import Sifting
from ...batch.workers import Worker
from ...budgets import budget_for
from ...errors import DealError
from ...klondike import DRAW, Position, Rules
from ...klondike.analysis.difficulty import LEVEL_BANDS
from ...options import LEVELS, check_choice, checked
from ...plain import plain
from ...warning import collected
from ..words import for_players
from .asking import MAX_SECONDS, MEMORY, Body, Progress, reading
from .game import Game, noted_in

_FIRST_DRAW = "PySolFC makes the first draw itself, so it has been made here too."

_SIFTING = checked({"memory": MEMORY, "max_states": 200_000})


def open_text(body: Body, progress: Progress) -> Body:
    """The game in a `text`. It has its own rules, unless `rules` are given.

    With a `level`, the text is one of our numbered deals, and the game is the first of that level from there on.
    """
    with reading():
        text, rules = str(body["text"]), checked(body.get("rules") or {})
        if body.get("level"):
            text = _first_of_level(body["level"], int(text.removeprefix("random:")), Rules(**body["rules"]), progress)
    try:
        with collected() as warnings:
            source = formats.read(text, rules)
    except DealError as error:
        raise error if "\n" in text.strip() else error.at(line=None) from None
    start, moves = source.history or (source.position, ())
    has_drawn = str(source.id).startswith(("pysolfc:", "pysolfc-ms:")) and isinstance(start, Position) and not moves
    moves = (DRAW,) if has_drawn else moves
    is_tens = isinstance(start, ten_twenty_thirty.Position)
    deal = {key: value for key, value in start.to_dict().items() if key not in ("version", "game")}
    if deal.get("small") or deal.get("ranks", 13) != 13 or len(deal["columns" if is_tens else "piles"]) != 7:
        raise DealError("the table needs a whole deck, and seven piles")
    game = {"kind": start.game, "rules": deal.pop("rules"), "deal": deal, "moves": plain(moves), "at": len(moves)}
    if not isinstance(start, ten_twenty_thirty.Position):
        game |= {"isDealt": not start.unseen, "goal": "cards" if start.rules.is_vegas else "win", "known": {}}
        game |= noted_in(text)
        game |= Game.read(game).to_dict()
    id = None if str(source.id).startswith("<") else source.id
    notes = [_FIRST_DRAW] * has_drawn + [for_players(warning) for warning in warnings]
    return {"game": game, "id": id, "note": " ".join(notes)}


def _first_of_level(level: str, number: int, rules: Rules, progress: Progress) -> str:
    if not rules.is_standard:
        raise DealError("deals have levels only where cards go on the other colour, and an empty pile takes a king")
    task = Sifting(_SIFTING, "winnable", False, LEVEL_BANDS[check_choice("level", level, LEVELS)], level, False)
    worker, end = Worker(budget_for(_SIFTING, progress=progress)), time.monotonic() + MAX_SECONDS
    while time.monotonic() < end:
        if worker.run(partial(task, [Numbered("random", range(number, number + 1), rules)])).output[0].deck:
            return f"random:{number}"
        number += 1
    raise DealError(f"{level} deals are too rare under these rules: try another level")
