"""10-20-30, played along with real cards. A move is the value that was dealt, or a pick such as `take 2`."""

from dataclasses import dataclass, field

from ... import api
from ...errors import DealError
from ...ten_twenty_thirty import Position
from ...ten_twenty_thirty.advice import Advice
from ...ten_twenty_thirty.referee import Play
from ...ten_twenty_thirty.rules import PATTERNS, spell, taken
from ...text import percent
from ..placing import Face, lay_out_columns
from .advice import outlook_of
from .asking import Body, Progress, limits, reading
from .play import misfits_notice

MAX_MOVES = 5000

_VARIANTS = {"shuffle": "Discards are shuffled", "choice": "Cards go under the stock", "contest": "Contest rules"}
_PATTERNS = {1: "the oldest two and the newest", 2: "the oldest and the newest two", 3: "the newest three"}


@dataclass
class _Table:
    """The referee's game, beside the very cards that lie in it, and what the last move made the player do."""

    game: Play
    columns: list[list[Face]]
    discards: list[Face]
    news: list[str] = field(default_factory=list)

    @property
    def next_values(self) -> list[int]:
        game = self.game
        return [] if game.patterns or game.ending else sorted(set(game.needs_order or game.stock[:1]))

    def play(self, move: str, tag: str) -> bool:
        """Make the move and the removals that it forces, if it is legal."""
        picks = {f"take {pattern}": pattern for pattern in self.game.patterns}
        if move not in (*picks, *map(str, self.next_values)):
            return False
        self.news = []
        if move in picks:
            self._take(picks[move])
        else:
            self._deal(int(move), tag)
        self.settle()
        return True

    def settle(self) -> None:
        while len(self.game.patterns) == 1:
            self._take(*self.game.patterns)

    def _deal(self, value: int, tag: str) -> None:
        game = self.game
        self.discards = self.discards if game.stock else []
        game = game.reveal(value) if game.needs_order else game
        self.game = game.deal()
        self.columns[self.game.turns[-1]].append(Face(str(value), tag=tag))

    def _take(self, pattern: int) -> None:
        index, cards = self.game.turns[-1], taken(self.game.column, pattern)
        faces = [self.columns[index][place] for place in PATTERNS[pattern]]
        self.columns[index] = [face for face in self.columns[index] if face not in faces]
        self.discards += faces
        self.game = self.game.take(pattern)
        whither = "" if self.game.variant == "shuffle" else ", and put them under the stock in that order"
        self.news.append(f"Take {spell(cards)} from column {index + 1}{whither}.")
        self.news += [] if self.columns[index] else [f"Column {index + 1} is cleared."]


def table(data: Body) -> Body:
    with reading():
        start = Position.from_dict(data["deal"] | {"rules": data["rules"]})
        given = list(map(str, data["moves"]))
    if len(given) > MAX_MOVES:
        raise DealError(f"a game may have at most {MAX_MOVES:,} moves")
    rows = enumerate((*start.columns, start.discards))
    *columns, discards = [[Face(str(value), tag=f"{r}:{n}") for n, value in enumerate(row)] for r, row in rows]
    now = _Table(Play.start(start), columns, discards)
    now.settle()
    moves: list[str] = []
    misfits: list[str] = []
    for move in given:
        (moves if now.play(move, f"move {len(moves)}") else misfits).append(move)

    game = now.game
    stock, has_discards = game.stock, game.variant == "shuffle"
    turn = game.turns[0] if now.next_values else None
    # Until each column has had a card, an empty one would pass for a cleared one.
    is_whole = all(game.columns[index] for index in game.turns) and not game.ending
    position = Position.from_table(game.columns, game.discards, start.rules, stock=stock) if is_whole else None
    view = {
        "scene": lay_out_columns(now.columns, len(stock), now.discards if has_discards else None, turn).to_dict(),
        "position": str(position or ""),
        "text": str(position or ""),
        "facts": [_VARIANTS[game.variant]],
        "isOver": bool(game.ending),
        "isWon": game.ending == "win",
        "values": list(map(str, now.next_values)),
        "column": None if turn is None else turn + 1,
        "mustShuffle": bool(now.next_values) and not stock,
        "news": now.news,
        "picks": [_pick(now, pattern) for pattern in game.patterns],
    }
    kept = data | {"moves": moves, "at": len(moves)}
    return {"game": kept, "view": view, "notice": misfits_notice([f"“{move}”" for move in misfits])}


def _pick(now: _Table, pattern: int) -> Body:
    column, faces = now.game.column, now.columns[now.game.turns[-1]]
    return {
        "move": f"take {pattern}",
        "words": f"Take {spell(taken(column, pattern))}",
        "detail": _PATTERNS[pattern],
        "cards": [faces[place].tag for place in PATTERNS[pattern]],
    }


def advise(body: Body, progress: Progress) -> Body:
    """The chance and, if a pick is due, each one's own. The quick answer will do between picks."""
    with reading():
        position = api.parse(str(body["position"]))
        if not isinstance(position, Position):
            raise TypeError
    advice = api.advise(position, trials=None if position.pending else 0, **limits(progress))
    assert isinstance(advice, Advice)
    good = [pick for pick in advice.picks if not pick.worse]
    if advice.best or len(good) < len(advice.picks):
        verdict = f"Take {', or '.join(_PATTERNS[pick.pattern] for pick in good)}."
    else:
        verdict = "None is shown to be better, so take any." if good[1:] else "They all come to the same."
    return outlook_of(advice.chance) | {
        "verdict": verdict,
        "best": advice.best and f"take {advice.best}",
        "figures": {f"take {pick.pattern}": f"wins {_finely(pick.chance.share)}" for pick in advice.picks},
    }


def _finely(share: float) -> str:
    """Picks often differ by less than a point."""
    return f"{share:.1%}" if 0.001 <= share <= 0.999 else percent(share)
