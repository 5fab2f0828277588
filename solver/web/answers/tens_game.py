"""A game of 10-20-30 as the table records it. A move is the value that was dealt, or a pick such as `take 2`."""

from ...errors import DealError
from ...ten_twenty_thirty import Position
from ...ten_twenty_thirty.picks import distinct_picks
from ...ten_twenty_thirty.referee import Play
from ...ten_twenty_thirty.rules import PATTERNS, Rules, spell, taken
from ...ten_twenty_thirty.wording import PLACES
from ..placing import Face
from .asking import Body, reading

MAX_MOVES = 5000

_PICKS = {f"take {pattern}": pattern for pattern in PATTERNS}


def start_tag(row: int, place: int) -> str:
    """Names a card of the table that the game started from. The row after the columns is the discards."""
    return f"{row}:{place}"


def dealt_tag(count: int) -> str:
    """Names the card that was dealt after so many others."""
    return f"card {count}"


class Replay:
    """The referee's game after a record's moves, beside the very cards that lie in it.

    It stops at a card that can't have been dealt, since each later one would land in another column than it did.
    """

    def __init__(self, record: Body) -> None:
        with reading():
            rules, start = Rules(**record["rules"]), Position.from_dict(record["deal"])
            given = list(map(str, record["moves"]))
        if len(given) > MAX_MOVES:
            raise DealError(f"a game may have at most {MAX_MOVES:,} moves")
        if start.discards and rules.variant != "shuffle":  # the rules were corrected: these lie somewhere in the stock
            start = Position.from_table(start.columns)
        self.game = Play.start(start)._replace(variant=rules.variant)
        rows = enumerate((*start.columns, start.discards))
        *self.columns, self.taken = [[Face(str(v), tag=start_tag(r, n)) for n, v in enumerate(row)] for r, row in rows]
        """`taken` has the discards or else the cards that were put under the stock, until they are dealt again."""
        self.news: list[str] = []
        """What the last move makes the player do."""
        self.moves: list[str] = []
        self.misfits: list[str] = []
        self._dealt = 0
        self._met: set[Play] = set()

        self._remove_forced()
        for count, move in enumerate(given):
            if move in _PICKS:
                self._pick_if_due(move)
            elif not self._deal(move):
                self.misfits += given[count:]
                break
        # The player isn't asked for a pick that changes nothing. It is recorded with their next move, so that Undo
        # takes back only what they tapped.
        kept = len(self.moves)
        while len(distinct_picks(self.game)) == 1:
            self._pick(self.game.patterns[0])
        self.moves, self.implied = self.moves[:kept], self.moves[kept:]

    @property
    def next_values(self) -> list[int]:
        game = self.game
        return [] if game.patterns or game.ending else sorted(set(game.needs_order or game.stock[:1]))

    @property
    def is_repeat(self) -> bool:
        return self.game in self._met

    @property
    def position(self) -> Position | None:
        """There is none until each column has had a card, as an empty column would pass for a cleared one."""
        game = self.game
        if game.ending or not all(game.columns[index] for index in game.turns):
            return None
        return Position.from_table(game.columns, game.discards, Rules(game.variant), stock=game.stock)

    def _pick_if_due(self, move: str) -> None:
        if _PICKS[move] in self.game.patterns:
            self.news = []
            self._pick(_PICKS[move])
        else:
            self.misfits.append(move)

    def _deal(self, move: str) -> bool:
        while self.game.patterns:  # a pick that was implied, or that a correction has brought about
            self._pick(self.game.patterns[0])
        if move not in map(str, self.next_values):
            return False
        game = self.game
        self._met.add(game)
        if not game.stock:
            self.taken = []
        elif game.variant != "shuffle" and len(self.taken) == len(game.stock):
            del self.taken[0]
        self.game = (game.reveal(int(move)) if game.needs_order else game).deal()
        self.columns[self.game.turns[-1]].append(Face(move, tag=dealt_tag(self._dealt)))
        self.news, self._dealt = [], self._dealt + 1
        self.moves.append(move)
        self._remove_forced()
        return True

    def _pick(self, pattern: int) -> None:
        self.moves.append(f"take {pattern}")
        self._take(pattern)
        self._remove_forced()

    def _remove_forced(self) -> None:
        while len(self.game.patterns) == 1:
            self._take(*self.game.patterns)

    def _take(self, pattern: int) -> None:
        index, cards = self.game.turns[-1], taken(self.game.column, pattern)
        faces = [self.columns[index][place] for place in PATTERNS[pattern]]
        self.columns[index] = [face for face in self.columns[index] if face not in faces]
        self.taken += faces
        self.game = self.game.take(pattern)
        which = f": {PLACES[pattern]}" if self.columns[index] else ", which clears it"
        self.news.append(f"Take {spell(cards)} from column {index + 1}{which}.")
