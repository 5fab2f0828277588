"""Plans that the verdict search guides: it finds a line in one filling, which is followed until it shows a card.

Until then every filling has the same moves. A player who can't see the cards wins at most the fillings that can be won.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise, permutations
from typing import NamedTuple

from ...cards import UNSEEN, Card
from ...errors import Undecided
from ..engines.choosing import engine_for
from ..engines.decider import moves_of, winning_moves
from ..referee.moves import Move
from ..referee.position import Position
from ..shortest.solutions import solution
from .chances import NO_ADVICE, Request, adviser_for
from .sight import is_showing, outcomes, shown_by, until_shown

LINES = 40  # the most that are tried from one position
FOLLOWED = 2  # and the most of them that are followed to the end of the game
EFFORT, QUICK_EFFORT = 400_000, 150_000  # the states for one answer, after which the best so far stands
SHARES = 4  # one part in so many of that goes to a sample, or to the lines from one position
VERDICT_SHARES = 20  # and to a single verdict
CALL_STATES, LINE_STATES = 40, 4000  # what a verdict and a line cost besides their searches, counted as states
SAMPLE = 24  # fillings, where there are too many to try all

Order = Sequence[Card]
Moves = tuple[Move, ...]


class Count(NamedTuple):
    """Following the advice, which starts with `moves`, wins `least` of the fillings. No play wins over `most`."""

    moves: Moves
    least: int
    most: int


class Guide:
    """Gives one answer, which depends on the position and the effort alone.

    So a later call finds again the wins that an earlier one counted on: it has all its effort for what was then a part.
    """

    def __init__(self, position: Position, request: Request) -> None:
        self._budget, self._top_only = request.budget, request.top_only
        self._engine = engine_for(position.rules, request.budget)
        effort = QUICK_EFFORT if request.trials == 0 else EFFORT
        self._share, self._verdict_share = effort // SHARES, effort // VERDICT_SHARES
        self._last_state = request.budget.states + effort

    def count(self, position: Position, turned: int = 1) -> Count:
        """Try to win every filling that can be won. There must be few. Raises `Undecided` if the effort finds none."""
        if is_showing(position, turned):
            counts = [self.count(outcome) for outcome in outcomes(position, turned)]
            return Count((), sum(count.least for count in counts), sum(count.most for count in counts))
        if len(unseen := position.unseen) <= 1:
            wins = decided(self._verdict(position, unseen))
            return Count((), wins, wins)
        verdicts = {order: self._verdict(position, order) for order in permutations(unseen)}
        orders: list[Order] = [order for order, verdict in verdicts.items() if verdict]
        best = Count((), 0, sum(verdict is not False for verdict in verdicts.values()))
        with suppress(Undecided):
            for kept, moves in islice(self._best_lines(position, orders), FOLLOWED):
                if kept > best.least:
                    before = position.replay(moves[:-1])
                    won = self.count(before.play(moves[-1]), len(shown_by(before, moves[-1], self._top_only))).least
                    best = max(best, Count(moves, won, best.most), key=lambda count: count.least)
                if best.least >= kept:
                    break
        return best

    def far_plan(self, position: Position, seed: int) -> tuple[Moves, float] | None:
        """A plan, and the share of some fillings that may be won after it. `None` if no play shows a card."""
        rng, unseen = random.Random(seed), position.unseen
        verdicts, began = list[tuple[Order, bool | None]](), self._budget.states
        while len(verdicts) < SAMPLE and self._budget.states - began < self._share:
            verdicts.append((order := rng.sample(unseen, len(unseen)), self._verdict(position, order)))
        undecided = sum(verdict is None for _, verdict in verdicts) / len(verdicts)
        for kept, moves in self._best_lines(position, [order for order, verdict in verdicts if verdict]):
            return moves, kept / len(verdicts) + undecided
        filled = position.filled(unseen)
        for card in _covers(position):
            if decided(self._engine.can_release(filled, [card])):
                return until_shown(position, moves_of(self._engine.line(), filled), self._top_only), undecided
        if self._top_only and UNSEEN in position.stock + position.waste:
            # A card may also come to the top because the draws have shifted, which the verdict search can't be asked.
            adviser = adviser_for(position, self._budget, top_only=True)
            if decided(adviser.can_show(position)):
                return until_shown(position, moves_of(adviser.line(0), position), top_only=True), undecided
        return None

    def _best_lines(self, position: Position, orders: list[Order]) -> Iterator[tuple[int, Moves]]:
        """Plans, with how many of the winnable `orders` each keeps so. Those that keep all come as they are found."""
        others = []
        with suppress(Undecided):
            for kept, moves in self._lines(position, orders) if orders else ():
                if kept == len(orders):
                    yield kept, moves
                else:
                    others.append((kept, moves))
        yield from sorted(others, key=lambda other: (-other[0], len(other[1])))

    def _lines(self, start: Position, orders: list[Order]) -> Iterator[tuple[int, Moves]]:
        """Each line leaves the one before it at a point where that had lost no filling, and is for one that it lost."""
        rng, tried, guides, spent = random.Random(0), set(), orders, 0
        moves: Moves = ()
        for turn in range(LINES):
            began = self._budget.states
            moves += self._line(start.replay(moves), rng.choice(guides), turn, rng)
            kept = self._winnable(start.replay(moves), orders)
            spent += self._budget.states - began
            if moves not in tried:
                tried.add(moves)
                yield len(kept), moves
            if spent > self._share:
                return
            guides = [order for order in orders if order not in kept] or orders
            moves = moves[: rng.randrange(len(moves))]
            while self._winnable(start.replay(moves), guides) != guides:
                moves = moves[: len(moves) * 3 // 4]

    def _line(self, position: Position, order: Order, turn: int, rng: random.Random) -> Moves:
        """In turn: a short win, a line that only goes for an unseen card, and a win as the search finds it."""
        self._last_state -= LINE_STATES
        engine, filled, covers = self._engine, position.filled(order), _covers(position)
        if turn % 3 == 1 and covers and engine.can_release(filled, [rng.choice(covers)], self._verdict_share):
            return until_shown(position, moves_of(engine.line(), filled), self._top_only)
        decided(engine.decide(filled))
        steps = engine.line()
        moves = winning_moves(steps, filled) if turn % 3 else solution(filled, steps)
        return until_shown(position, moves, self._top_only)

    def _winnable(self, position: Position, orders: list[Order]) -> list[Order]:
        return [order for order in orders if self._verdict(position, order)]

    def _verdict(self, position: Position, order: Order) -> bool | None:
        """`None` if it needs too much effort. A limit raises `Undecided`, and so does the end of the whole effort."""
        if self._budget.states > self._last_state:
            raise Undecided(NO_ADVICE)
        wins, losses, is_cut_short = self._engine.count_fillings(position, [order], self._verdict_share)
        self._last_state -= CALL_STATES
        return decided(None) if is_cut_short else bool(wins) if wins or losses else None


def _covers(position: Position) -> list[Card]:
    """The known cards that lie right on an unseen one."""
    rows = [*(down + up[:1] for down, up in position.piles), position.waste]
    return [card for row in rows for under, card in pairwise(row) if under == UNSEEN != card]


def decided(answer: bool | None) -> bool:
    if answer is None:
        raise Undecided(NO_ADVICE)
    return answer
