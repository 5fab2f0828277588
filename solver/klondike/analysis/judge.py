"""Yes or no about many positions of one game, within one budget."""

from ...errors import Undecided
from ...kernel.limits import Budget
from ..engines.choosing import engine_for, most_cards
from ..reasons import explain_loss
from ..referee.moves import Move
from ..referee.position import Position
from ..referee.rules import Rules
from ..shortest.solutions import solution


class Judge:
    """An engine that raises `Undecided` at a limit, so that no caller can take a limit for a loss."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.budget = budget
        self.engine = engine_for(rules, budget)
        self._known: dict[Position, bool] = {}

    def begin(self, position: Position) -> bool:
        """Whether `position` is winnable, on new tables. Later questions are about positions that it can lead to."""
        self.check()
        return self._note(position, self.engine.decide(position))

    def is_winnable(self, position: Position) -> bool:
        if position in self._known:
            return self._known[position]
        return self._search(position)

    def solution(self, position: Position) -> tuple[Move, ...]:
        """A win from `position`, which is winnable."""
        self._search(position)
        return self.last_solution(position)

    def last_solution(self, position: Position) -> tuple[Move, ...]:
        """The same with no search, if the last one found `position` winnable. The referee has replayed it."""
        moves = solution(position, self.engine.line())
        self._known[position.replay(moves[:1])] = True
        return moves

    def last_reason(self, position: Position) -> str:
        """Why `position` is lost, if `begin` has just found that it is."""
        return explain_loss(position, self.engine, self.budget)

    def most_cards(self, lost: Position) -> tuple[Move, ...]:
        """Moves that put as many cards on the foundations as any play can, which is what Vegas pays for."""
        self.check()
        moves, _, is_most = most_cards(lost, self.engine)
        if not is_most:
            raise Undecided
        return moves

    def check(self) -> None:
        """Raise `Undecided` if the budget is used up."""
        if self.budget.is_over():
            raise Undecided

    def _search(self, position: Position) -> bool:
        self.check()
        return self._note(position, self.engine.decide_later(position))

    def _note(self, position: Position, winnable: bool | None) -> bool:
        if winnable is None:
            raise Undecided
        self._known[position] = winnable
        return winnable
