"""What the table shows of a game of 10-20-30, and its advice. The player deals real cards, and names each one."""

from collections import Counter
from contextlib import suppress
from itertools import chain

from ... import api
from ...errors import DealError, Undecided
from ...odds import Odds
from ...ten_twenty_thirty import Position, Rules
from ...ten_twenty_thirty.advice import Advice
from ...ten_twenty_thirty.picks import distinct_picks
from ...ten_twenty_thirty.rules import PATTERNS, VALUES
from ...ten_twenty_thirty.wording import PLACES
from ...text import counted
from ..placing import Face, lay_out_table
from ..words import for_players
from .advice import outlook_of
from .asking import MEMORY, Body, Progress, limits, reading
from .tens_game import Replay

_DRAW_STATES = 200_000  # for the proof that a table which has come round again can't be won


def table(record: Body) -> Body:
    if record["draft"] is not None:
        return {"game": record, "view": _draft_view(record)}
    now = Replay(record)
    game, position = now.game, now.position
    ending = "draw" if position and now.is_repeat and _is_hopeless(position) else game.ending
    values = [] if ending else now.next_values
    turn = game.turns[0] if values else None
    has_discards = game.variant == "shuffle"
    whither = ["Put them under the stock, in that order."] if now.news and not has_discards else []
    view = {
        "scene": lay_out_table(now.columns, turn).to_dict(),
        "position": str(position or ""),
        "text": str(position or ""),
        "facts": [
            f"Stock {len(game.stock)}",
            f"Discards {len(game.discards)}" if has_discards else "Cards go under it",
        ],
        "isOver": bool(ending),
        "ending": ending,
        "isRepeat": now.is_repeat and not has_discards,
        "values": list(map(str, values)),
        "column": game.turns[0 if values else -1] + 1 if game.turns else None,
        "mustShuffle": bool(values) and not game.stock,
        "news": now.news + whither,
        "picks": [_pick(now, pattern) for pattern in distinct_picks(game)],
        "taken": [[face.tag, face.rank] for face in now.taken],
    }
    kept = record | {"moves": now.moves, "at": len(now.moves)}
    return {"game": kept, "view": view, "notice": _misfits_notice(now.misfits)}


def _is_hopeless(position: Position) -> bool:
    with suppress(Undecided):
        return not api.is_winnable(position, max_states=_DRAW_STATES, memory=MEMORY)
    return False


def _pick(now: Replay, pattern: int) -> Body:
    faces = now.columns[now.game.turns[-1]]
    cards = [faces[place].tag for place in PATTERNS[pattern]]
    return {"moves": [*now.implied, f"take {pattern}"], "pattern": pattern, "words": PLACES[pattern], "cards": cards}


def _misfits_notice(misfits: list[str]) -> str:
    """Moves stop fitting when the rules are changed."""
    cards = sum(not move.startswith("take") for move in misfits)
    if cards:
        return (
            f"The game went back {counted(cards, 'card')}, which these rules don't allow. Undo takes this change back."
        )
    return "These rules take other cards than you did, so check your columns. Undo takes this back." if misfits else ""


def _draft_view(record: Body) -> Body:
    """A table that is being entered. The stock is all the cards that the player doesn't name."""
    with reading():
        draft, rules = record["draft"], Rules(**record["rules"])
        columns, discards = draft["columns"], draft["discards"] if rules.variant == "shuffle" else []
        entered = Counter(chain(*columns, discards))
        left, excess = Counter(VALUES) - entered, entered - Counter(VALUES)
        scene = lay_out_table([[Face(str(value)) for value in column] for column in columns], None)
    view = {"scene": scene.to_dict(), "values": list(map(str, sorted(left))), "lack": "", "deal": None, "news": []}
    if excess:
        return view | {"lack": f"You have entered more {next(iter(excess))}s than a deck has."}
    try:
        position = Position.from_table(columns, discards, rules)
    except DealError as error:
        return view | {"lack": for_players(error)}
    if not position.turns:
        return view | {"lack": "Every column is empty."}
    news = [f"Your stock should have {counted(left.total(), 'card')}."]
    news += [] if position.pending else [f"Your next card should go to column {position.turns[0] + 1}."]
    if not discards and 0 < (count := sum(map(len, columns))) < len(columns) and all(columns[:count]):
        news.append("The empty columns count as cleared. If you have only just begun, tap your cards in a new game.")
    return view | {"deal": position.to_dict(), "news": news}


def advise(body: Body, progress: Progress) -> Body:
    """The chance and, if a pick is due, each one's own. The quick answer will do between picks."""
    with reading():
        position = api.parse(str(body["position"]))
        if not isinstance(position, Position):
            raise TypeError
    advice = api.advise(position, trials=None if position.pending else 0, **limits(progress))
    assert isinstance(advice, Advice)
    figures = {pick.pattern: _prospect(pick.chance) for pick in advice.picks}
    if advice.best:
        figures[advice.best] = f"best: {figures[advice.best]}"
    elif advice.chance.low < advice.chance.high:
        figures |= {pick.pattern: f"as good: {figures[pick.pattern]}" for pick in advice.picks[1:] if not pick.worse}
    return outlook_of(advice.chance) | {"advised": next(iter(figures), None), "figures": figures}


def _prospect(chance: Odds) -> str:
    if chance.low == 1 or chance.high == 0:
        return "keeps the win" if chance.share else "can't win"
    share = chance.share  # picks often differ by less than a point
    return f"wins {'under 0.1%' if share < 0.001 else 'over 99.9%' if share > 0.999 else f'{share:.1%}'}"
