"""The proof of one loss, put to deals and rules that differ a little. It must fail for each that can be won."""

import random
from collections import Counter
from dataclasses import replace

from solver.kernel.limits import Budget
from solver.klondike import Pile, Rules
from solver.klondike.engines.choosing import engine_for
from solver.klondike.proofs import checker
from solver.klondike.proofs.proving import prove
from solver.plain import plain

from ..klondike.games import NINE, random_deal

EFFORT = 100_000


def any_rules(rng):
    build, empty = rng.choice([NINE[0]] * 4 + NINE)
    return Rules(
        rng.choice([1, 1, 2, 3, 3, 5]), rng.choice([None, None, None, 1, 2, 3]), rng.random() < 0.7, build, empty
    )


def changed(position, core, rng):
    """A few cards change places, most often one of the `core` among them, or else a rule changes."""
    if rng.random() < 0.1:
        name = rng.choice(["draw", "passes", "worry_back", "build", "empty"])
        if name != "build" or all(len(pile.up) <= 1 for pile in position.piles):
            rules = replace(position.rules, **{name: getattr(any_rules(rng), name)})
            return replace(position, rules=rules, redeals_used=0 if name == "passes" else position.redeals_used)
    cards = [card for down, up in position.piles for card in down + up * (len(up) == 1)]
    cards += position.stock + position.waste
    some = rng.sample(cards, min(rng.randint(1, 4), len(cards)))
    some = list(dict.fromkeys([*some, rng.choice([card for card in core if card in cards] or cards)]))
    swaps = dict(zip(some, some[1:] + some[:1], strict=True))

    def swapped(row):
        return tuple(swaps.get(card, card) for card in row)

    piles = tuple(Pile(swapped(down), swapped(up)) for down, up in position.piles)
    return replace(position, piles=piles, stock=swapped(position.stock), waste=swapped(position.waste))


def is_accepted(position, proof):
    try:
        return bool(checker.check(position.to_dict(), proof))
    except checker.Rejected:
        return False


def try_changes(position, count, rng, is_winnable, share_checked=1.0):
    """How many changed games were won and lost, and how many of the lost that were checked kept the proof."""
    found = Counter()
    if is_winnable(position) is False and (proof := prove(position, Budget(), EFFORT)):
        written, core = plain(proof), proof.core
        for other in (changed(position, core, rng) for _ in range(count)):
            winnable = is_winnable(other)
            found[{True: "won", False: "lost", None: "undecided"}[winnable]] += 1
            if winnable:
                assert not is_accepted(other, written), f"a proof is accepted for a game that can be won:\n{other}"
            elif rng.random() < share_checked:
                found["still proved" if is_accepted(other, written) else "no longer proved"] += 1
    return found


def try_full_deal(seed, count, share_checked=1.0):
    """The same for a full deal under any rules, perhaps some moves into play."""
    rng = random.Random(seed)
    position = random_deal(10**13 + seed, any_rules(rng))
    for _ in range(rng.choice([0, rng.randrange(40)])):
        position = position.play(rng.choice(moves)) if (moves := position.legal_moves()) else position
    budget = Budget()
    return try_changes(
        position, count, rng, lambda each: engine_for(each.rules, budget).decide(each, 2000), share_checked
    )
