from solver.kernel.limits import Budget
from solver.klondike.advice import advising


def advise(position, *, blind=False, trials=None, seed=0, budget=None):
    return advising.advise(position, blind=blind, trials=trials, seed=seed, budget=budget or Budget())
