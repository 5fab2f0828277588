"""Positions on which the engines are compared with the solvers that take no shortcut."""

import random
from collections import Counter

import pytest

from solver.batch.rows import Rows
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.engines.choosing import engine_for
from solver.klondike.engines.decider import winning_moves
from solver.klondike.engines.second.engine import SecondEngine
from solver.klondike.engines.tuned.engine import Engine

from .games import NINE, random_deal, small_game
from .schedules import verdict

SHUFFLES = 40  # tried for a winnable deal, as some rules have few
PATIENCE = 8  # a game is left once it has gone so many moves with no way to lose
MOST_SEEN = 1000


def ask_oracle(position, most):
    """The oracle's verdict, or `None` past `most` positions. A test that asks is skipped where it isn't built."""
    oracle = pytest.importorskip("tests.klondike.oracle", reason="only an editable install builds the oracle")
    return oracle.Oracle(position, most).is_winnable()


def any_small_game(seed):
    build, empty = NINE[seed % len(NINE)]
    return small_game(seed, build=build, empty=empty)


def engines(rules, max_states=None):
    """Every search that can play the rules."""
    second = [SecondEngine(Budget(max_states=max_states), checker) for checker in (False, True)]
    return [Engine(Budget(max_states=max_states)), *second] if rules.is_standard else second


def assert_all_say(winnable, position):
    for engine in engines(position.rules):
        assert verdict(engine, position) is winnable, position


def assert_no_search_differs(position):
    """Within a small effort. Under house rules only one engine plays, so the oracle is asked about a loss too."""
    verdicts = {verdict(engine, position) for engine in engines(position.rules, 20_000)} - {None}
    assert len(verdicts) < 2, position
    assert position.rules.is_standard or verdicts != {False} or not ask_oracle(position, 2000), position


def brinks(seed):
    """Positions of one full game that have just been lost, each after the position before it.

    It follows a win for a while, and then makes random moves that keep the win. A wrong shortcut shows where few wins
    are left.
    """
    rng = random.Random(seed)
    build, empty = ("alternate", "king") if seed % 2 else rng.choice(NINE)
    rules = Rules(rng.choice([1, 2, 3, 3, 4]), rng.choice([None, None, 1, 2, 3]), rng.random() < 0.7, build, empty)
    budget = Budget(max_states=3000)
    engine = engine_for(rules, budget)

    def decide(position):
        budget.start()
        return engine.decide_later(position)

    numbers = range(SHUFFLES * seed, SHUFFLES * (seed + 1))
    results = (result for each in numbers for result in Rows.decided(engine, decks("random", each, 1), rules))
    number = next((each for each, result in zip(numbers, results, strict=True) if result.winnable), 0)
    if not decide(position := random_deal(number, rules)):
        return
    moves = winning_moves(engine.line(), position)
    position = position.replay(moves[: int(rng.uniform(0.1, 0.7) * len(moves))])
    seen, idle = {position}, 0
    while idle < PATIENCE and len(seen) < MOST_SEEN:
        won, idle = [], idle + 1
        for _, after in position.successors():
            if after not in seen:
                seen.add(after)
                if winnable := decide(after):
                    won.append(after)
                elif winnable is False:
                    idle = 0
                    yield position, after
        if not won:
            return
        position = rng.choice(won)


def compare_with_the_oracle(seeds, most):
    """How many lost positions the oracle has exhausted, by their ways to build and to fill a pile."""
    counts = Counter()
    for seed in seeds:
        for before, lost in brinks(seed):
            found = ask_oracle(lost, most)
            assert not found, lost
            if found is None:
                counts["too large"] += 1
                break  # the next would most likely be so too
            assert_all_say(False, lost)
            assert False not in [verdict(engine, before) for engine in engines(before.rules, 100_000)], before
            counts[lost.rules.build, lost.rules.empty] += 1
    return counts
