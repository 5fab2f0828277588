"""A pool that rises evenly from easy to hard. It is made of many small pools, each from a narrow band of difficulty."""

from collections import Counter

from ..klondike.analysis.difficulty import LEVEL_BANDS, NEVER_WON, SHARES, Band, can_be_met

STEPS = 20  # bands of equal width, from 0 to 1


def stages(count: int, levels: tuple[str, ...], band: Band) -> Counter[tuple[str, Band]]:
    """How many deals to take of each level and band, easiest first. No deal can be in two of them.

    Each level that meets `band` gets an equal part of the pool, and shares that equally among its steps.
    """
    # Hard and expert deals overlap in difficulty. They are parted here, so that the difficulty never falls.
    parted = {"hard": (0.0, SHARES[-2]), "expert": (NEVER_WON, 1.0)} if {"hard", "expert"} <= {*levels} else {}
    steps = [(step / STEPS + 1e-6 * bool(step), (step + 1) / STEPS) for step in range(STEPS)]
    flights = []
    for level in levels:
        bands = (_overlap(step, band, LEVEL_BANDS[level], parted.get(level, band)) for step in steps)
        if flight := [(level, each) for each in bands if can_be_met(each)]:
            flights.append(flight)
    found = Counter[tuple[str, Band]]()
    for deal in range(count):
        number, part = divmod((deal + 0.5) * len(flights) / count, 1)
        flight = flights[int(number)]
        found[flight[int(part * len(flight))]] += 1
    return found


def _overlap(*bands: Band) -> Band:
    return max(low for low, _ in bands), min(high for _, high in bands)
