"""A new game for the table, from a deal's number or any text that the commands read."""

from ... import formats, ten_twenty_thirty
from ...errors import DealError
from ...klondike import DRAW, Position
from ...options import checked
from ...plain import plain
from ...warning import collected
from ..words import for_players
from .asking import Body, Progress, reading
from .game import Game, noted_in

_FIRST_DRAW = "PySolFC makes the first draw itself, so it has been made here too."


def open_text(body: Body, _progress: Progress) -> Body:
    """The game in a `text`. It has its own rules, unless `rules` are given."""
    with reading():
        text, rules = str(body["text"]), checked(body.get("rules") or {})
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
