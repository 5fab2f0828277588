"""From a position to a proof that the checker has accepted."""

from ...errors import Undecided
from ...kernel.limits import Budget
from ...plain import plain
from ..referee.position import Position
from . import checker
from .proof import Case, Proof
from .prover import Prover

TO_THE_END = 2**62
IN_PASSING = 20_000  # states, for a position with unseen cards


def prove(position: Position, budget: Budget, effort: int = TO_THE_END) -> Proof | None:
    """A proof that `position` is lost, whatever its unseen cards are.

    `None` if there is none to be found within the limits, and within about `effort` states.
    """

    def keep_to_the_limits() -> None:
        if budget.poll():
            raise Undecided

    if not (cases := Prover(budget).prove(position, checker.MOST_CASES, effort)):
        return None
    proof = Proof(1, tuple(Case(**case) for case in cases))
    try:
        checker.check(position.to_dict(), plain(proof), keep_to_the_limits)
    except Undecided:
        return None
    except checker.Rejected as fault:
        raise RuntimeError(
            f"the checker rejects our proof ({fault}). Please report this position:\n{position}"
        ) from None
    return proof
