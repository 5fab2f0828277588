from solver.kernel.limits import Budget
from solver.klondike.advice import advising
from solver.klondike.advice.sight import blinded


def advise(position, *, blind=False, trials=None, seed=0, budget=None, top_only=False):
    return advising.advise(
        blinded(position) if blind else position, budget or Budget(), trials, seed, top_only=top_only
    )
