"""From a position to advice."""

from ...kernel.limits import Budget
from ..engines.choosing import engine_for, most_cards
from ..referee.position import Position
from .advice import Advice, Plan
from .chances import Request, exactly
from .for_cards import plans_for_cards
from .sight import blinded
from .to_win import best_try, plans_to_win


def advise(
    position: Position,
    budget: Budget,
    trials: int | None = None,
    seed: int = 0,
    goal: str = "win",
    top_only: bool = False,
) -> Advice:
    """What to play in `position`, within `budget`, which has been started.

    `trials` is the most roll-outs for a plan: 0 gives the quick answer, and `None` the default. A limit ends them
    early. It raises `Undecided` only if it comes before any plan is found, or before the verdict with all cards known.
    There are no moves if the game is over, or if a `??` lies face up, so that the player must look at it first.
    With `top_only`, a draw shows the player only the card that ends on top.
    """
    request = Request(budget, trials, seed, top_only and position.rules.draw > 1)
    lost = exactly(0, len(position.unseen))

    def tries() -> list[Plan]:
        """What a player would do who didn't know the face-down cards."""
        hopeful = blinded(position)
        return [Plan(moves, lost) for moves in best_try(hopeful, request)] if hopeful.unseen else []

    if goal == "cards":
        plans = plans_for_cards(position, request)
        is_stuck = not plans[0].moves and plans[0].chance == lost and not tries()
    else:
        plans = plans_to_win(position, request) or tries()
        is_stuck = not plans
    best, *others = plans or [Plan((), lost)]
    last_moves, _, is_most = ((), 0, True) if plans else most_cards(position, engine_for(position.rules, budget))
    is_estimate = best.chance.low < best.chance.high or (best.cards is not None and best.cards.low < best.cards.high)
    return Advice(
        moves=best.moves,
        chance=best.chance,
        cards=best.cards,
        alternatives=tuple(others),
        stuck=is_stuck,
        last_moves=last_moves,
        cut_short=not is_most or (is_estimate and budget.is_over()),
        position=position,
        top_only=request.top_only,
        states=budget.states,
        seconds=budget.seconds,
    )
