"""Positions on which the engines are compared with the solvers that take no shortcut."""

import random
from collections import Counter

from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.engines import engine_for
from solver.klondike.general.engine import GeneralEngine
from solver.klondike.oracle import Oracle
from solver.klondike.search.engine import Engine
from solver.klondike.search.winning import winning_moves

from .games import NINE, random_deal, small_game
from .schedules import verdict


def any_small_game(seed):
    build, empty = NINE[seed % len(NINE)]
    return small_game(seed, build=build, empty=empty)


def engines(rules, max_states=None):
    """Every search that can play the rules."""
    second = [GeneralEngine(Budget(max_states=max_states), checker) for checker in (False, True)]
    return [Engine(Budget(max_states=max_states)), *second] if rules.is_standard else second


def assert_all_say(winnable, position):
    for engine in engines(position.rules):
        assert verdict(engine, position) is winnable, position


def brink(seed):
    """A full game that has just been lost, and the position before that; or nothing.

    It follows a win for a while and then moves at random. A wrong shortcut shows where few wins are left.
    """
    rng = random.Random(seed)
    build, empty = ("alternate", "king") if seed % 2 else rng.choice(NINE)
    rules = Rules(rng.choice([1, 2, 3, 3, 4]), rng.choice([None, None, 1, 2, 3]), rng.random() < 0.7, build, empty)
    budget, position = Budget(max_states=20_000), random_deal(seed, rules)
    engine = engine_for(rules, budget)

    def decide(position):
        budget.start()
        return engine.decide(position)

    if not decide(position):
        return None
    moves = winning_moves(engine.line(), position)
    game = [position.replay(moves[: int(rng.uniform(0.1, 0.7) * len(moves))])]
    while len(game) < 60 and (legal := game[-1].legal_moves()):
        game.append(game[-1].play(rng.choice(legal)))
    if decide(game[-1]) is not False:
        return None
    won, lost = 0, len(game) - 1
    while lost - won > 1:
        middle = (won + lost) // 2
        won, lost = (won, middle) if decide(game[middle]) is False else (middle, lost)
    return game[won], game[lost]


def compare_with_the_oracle(seeds, most):
    """How many lost positions the oracle has exhausted, by their ways to build and to fill a pile."""
    counts = Counter()
    for before, lost in filter(None, map(brink, seeds)):
        found = Oracle(lost, most).is_winnable()
        assert not found, lost
        if found is None:
            counts["too large"] += 1
        else:
            assert_all_say(False, lost)
            assert False not in [verdict(engine, before) for engine in engines(before.rules, 100_000)], before
            counts[lost.rules.build, lost.rules.empty] += 1
    return counts
