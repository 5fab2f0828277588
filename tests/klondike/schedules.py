"""Engines with arbitrary schedules and tiny tables. A verdict must be the same under all of them."""

from solver.batch.rows import Rows
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.engines.decider import winning_moves
from solver.klondike.engines.tuned.engine import Engine, schedule_for


def random_engine(rng, *, stock=24, max_states=None):
    """An engine that asks its rungs eagerly, restarts often and may have little memory."""
    sizes = sorted(rng.randint(0, stock) for _ in range(rng.randint(0, 8)))
    rungs = [(size, rng.choice([0, 1, 3, 10, 100]), False) for size in sizes]
    if rng.random() < 0.4:
        rungs.append((0, rng.choice([0, 10, 100]), True))
    weights = schedule_for(Rules(3))["weights"]
    schedule = {
        "rungs": rungs,
        "weights": {name: weight + rng.randint(-100, 100) for name, weight in weights.items()},
        "thrift": rng.choice([0, 0.1, 1]),
        "first_budget": rng.choice([1, 10, 1000]),
        "growth": rng.uniform(1.1, 3),
        "root_share": rng.choice([0, 1]),
        "noise": rng.choice([0, 300, 10_000]),
        "seed": rng.getrandbits(64),
    }
    memory = rng.choice([500, 1 << 20] if stock < 24 else [1 << 14, 1 << 17, 1 << 28, 1 << 28])
    return Engine(Budget(None, max_states, memory), schedule)


def verdict(engine, position):
    """The engine's verdict. If it is a win, the referee has replayed it."""
    winnable = engine.decide(position)
    if winnable:
        assert position.replay(winning_moves(engine.line(), position)).is_won
    return winnable


def lost_at_hand_but_won_by_drawing(numbers, max_states=20_000):
    """The `random:` deals that draw 1 loses, yet wins with 24 passes. That search takes no card at hand."""
    chunk = decks("random", numbers.start, len(numbers))
    outcomes = Rows.decided(Engine(Budget()), chunk, Rules(1))
    lost = [number for number, outcome in zip(numbers, outcomes, strict=True) if not outcome.winnable]
    chunk = b"".join(decks("random", number, 1) for number in lost)
    outcomes = Rows.decided(Engine(Budget(max_states=max_states)), chunk, Rules(1, 24))
    return [number for number, outcome in zip(lost, outcomes, strict=True) if outcome.winnable]
