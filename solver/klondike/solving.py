"""From a Klondike position to a result: the verdict, and then the solution or the reason."""

from dataclasses import replace
from functools import partial

from ..kernel.limits import Budget
from ..messages import Message, joined
from ..options import Options
from ..result import Result
from ..warning import warn, warn_other_game, warn_unused
from .engines.choosing import count_wins, decide, engine_for, most_cards
from .engines.decider import Decider
from .referee.position import Position


def solve(position: Position, options: Options, budget: Budget, evidence: bool) -> Result:
    warn_other_game(options, position.game)
    for name in ("shortest", "difficulty"):
        if options.get(name):
            position.rules.require_standard(f"the option {name}")
    result = (
        _answer_unseen(position, options, budget) if position.unseen else _answer(position, options, budget, evidence)
    )
    if result.winnable is False and options.get("proof") and not result.proof:
        missing = "a limit came before it was made" if budget.is_over() or not position.unseen else "none was found"
        warn(Message(f"a loss has no proof, as {missing}", kind="limit"))
        no_proof = Message(f"There is no proof, as {missing}.", kind="no-proof")
        result = replace(result, reason=joined([result.reason, no_proof]) if result.reason else no_proof)
    return replace(result, game=position.game, rules=position.rules, states=budget.states, seconds=budget.seconds)


# Each step imports what it needs, so that a bare verdict loads none of it.


def _answer_unseen(position: Position, options: Options, budget: Budget) -> Result:
    from .proofs.proving import IN_PASSING, TO_THE_END, prove
    from .reasons import describe_core, describe_deadlock
    from .unseen import solve_unseen

    warn_unused(options, ("shortest", "difficulty", "most_cards"), "it needs every card, and some are unseen (??)")
    if proof := prove(position, budget, TO_THE_END if options.get("proof") else IN_PASSING):
        why = describe_deadlock(position) or [describe_core(position, proof.core)]
        reason = joined(["The game is lost whatever the unseen cards are.", *why])
        result = Result(verdict="unwinnable", winnable=False, reason=reason)
        return replace(result, core=proof.core, proof=proof) if options.get("proof") else result
    cross_check = options.get("cross_check", False)
    result = solve_unseen(position, options, partial(count_wins, position, budget, cross_check), budget.is_over)
    if result.winnable is False and result.reason:
        result = replace(result, reason=joined([result.reason, *describe_deadlock(position)]))
    return replace(result, cross_checked=(cross_check and result.verdict != "undecided") or None)


def _answer(position: Position, options: Options, budget: Budget, evidence: bool) -> Result:
    cross_check = options.get("cross_check", False)
    engine = engine_for(position.rules, budget)
    winnable = decide(position, engine, budget, cross_check=cross_check)
    if winnable is None:
        return Result(verdict="undecided", reason=_limit_met(options, budget) if evidence else None)
    result = Result(
        verdict="winnable" if winnable else "unwinnable", winnable=winnable, cross_checked=cross_check or None
    )
    if not winnable and options.get("proof"):
        from .proofs.proving import prove

        engine.release()
        if proof := prove(position, budget):
            result = replace(result, core=proof.core, proof=proof)
    if not winnable and evidence:
        from .reasons import explain_loss

        result = replace(result, reason=explain_loss(position, engine, budget, result.proof))
    if options.get("most_cards"):
        most = 4 * position.ranks if winnable else _most_cards(position, engine)
        result = replace(result, most_cards=most)
    if winnable and options.get("difficulty"):  # before A*, which may use up the budget
        result = _rated(result, position, options, budget)
    if winnable and (evidence or options.get("shortest")):
        from .shortest.solutions import find_shortest, solution

        moves = solution(position, engine.line())
        result = replace(result, moves=moves)
        if options.get("shortest"):
            engine.release()
            result = replace(result, **find_shortest(position, moves, budget)._asdict())
        if result.fair is False:
            result = replace(result, par=result.length)
    return result


def _rated(result: Result, position: Position, options: Options, budget: Budget) -> Result:
    from .analysis.difficulty import difficulty, level_of
    from .fairness import with_fair_play

    if (score := difficulty(position, options, budget)) is None:
        words = "a winnable deal has no difficulty, as a limit came before all of its trials were played"
        warn(Message(words, kind="limit"))
        return result
    result = with_fair_play(result, position, budget)
    if result.fair is None:
        warn(Message("a limit came before it was known whether a winnable deal is fair", kind="limit"))
    return replace(result, difficulty=score, level=level_of(score, result.fair))


def _most_cards(lost: Position, engine: Decider) -> int | None:
    _, count, is_most = most_cards(lost, engine)
    if not is_most:
        warn(Message("a lost deal has no count of the most cards, as a limit came before that was known", kind="limit"))
    return count if is_most else None


def _limit_met(options: Options, budget: Budget) -> str:
    max_states, timeout = options.get("max_states"), options.get("timeout")
    if max_states and budget.states >= max_states:
        cause = f"gave up at its limit of {max_states:,} states"
    elif timeout and budget.seconds >= timeout:
        cause = f"gave up at its limit of {timeout:g} s"
    else:
        cause = "was stopped" if budget.stopped else "ran out of memory"
    return Message(f"The search {cause}. The deal may be winnable or not.", kind="limit")
