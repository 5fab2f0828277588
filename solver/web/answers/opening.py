"""A new game for the table, from a deal's number or any text that the commands read."""

from ... import formats, ten_twenty_thirty
from ...errors import DealError
from ...options import checked
from ...plain import plain
from .asking import Body, Progress, reading
from .game import Game


def open_text(body: Body, _progress: Progress) -> Body:
    """The game in a `text`. It has its own rules, unless `rules` are given."""
    with reading():
        text, rules = str(body["text"]), checked(body.get("rules") or {})
    source = formats.read(text, rules)
    start, moves = source.history or (source.position, ())
    is_tens = isinstance(start, ten_twenty_thirty.Position)
    deal = {key: value for key, value in start.to_dict().items() if key not in ("version", "game")}
    if deal.get("small") or deal.get("ranks", 13) != 13 or len(deal["columns" if is_tens else "piles"]) != 7:
        raise DealError("the table needs a whole deck, and seven piles")
    game = {"kind": start.game, "rules": deal.pop("rules"), "deal": deal, "moves": plain(moves), "at": len(moves)}
    if not isinstance(start, ten_twenty_thirty.Position):
        game |= {"isDealt": not start.unseen, "goal": "cards" if start.rules.is_vegas else "win", "known": {}}
        game |= Game.read(game).to_dict()
    return {"game": game, "id": None if str(source.id).startswith("<") else source.id}
