"""Which rungs the second engine has, and when it asks them. That changes the cost of a verdict, never the verdict."""

from typing import NamedTuple

from ...referee.rules import Rules


class Rung(NamedTuple):
    """An easier game, in which only the first `stock` cards keep their order."""

    stock: int
    ask_after: int  # states
    house_rules: bool = True  # whether pass limits and a ban on worrying back hold there too
    is_floor: bool = False


def schedule_for(rules: Rules, checker: bool) -> list[Rung]:
    """The rungs, easiest first. A checker's cut the stock at other places, so that it meets other states."""
    rungs = [Rung(0, 10, house_rules=False, is_floor=True)]
    if not rules.worry_back:
        rungs.append(Rung(0, 10, house_rules=False))
    cuts = list(range(0, 24, (3 if rules.passes is None else 12) + checker))
    if rules.empty == "any" and rules.worry_back:
        cuts.append(24)  # the whole stock, but with repairs, which are quicker than the real moves
    return rungs + [Rung(stock, round(16 * 1.2**stock)) for stock in cuts]
